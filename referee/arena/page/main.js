// Chooses the page by the address: #/GAME, #/journals, #/journals/ID or #/journals/ID/NUMBER.

/** @import {Kind} from "./api.js" */
/** @import {View} from "./table.js" */
import { call } from "./api.js";
import { causeOf, html, notify, setAttribute } from "./dom.js";
import { journalPage, shelfPage, storedGamePage } from "./journals.js";
import { showLiveGame } from "./live.js";

const JOURNALS = "journals";
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {{games: Kind[]}} */
const catalog = await call("catalog");
/** @type {Map<string, View>} */
const views = new Map();
await Promise.allSettled(
  catalog.games.map(async ({ name }) => views.set(name, (await import(`./views/${name}.js`)).view)),
);
const games = catalog.games.flatMap((kind) => {
  const view = views.get(kind.name);
  return view ? [{ kind, view }] : [];
});
const tabs = [
  ...games.map(({ kind, view }) => html("a", { href: `#/${kind.name}` }, view.tab ?? kind.title)),
  html("a", { href: `#/${JOURNALS}` }, "Journals"),
];
document.querySelector("nav")?.append(...tabs);

/** @type {(path: string[], signal: AbortSignal) => Promise<void>} */
async function open([section, id, number], signal) {
  const { kind, view } = games.find((game) => game.kind.name === section) ?? games[0];
  const current = `#/${section === JOURNALS ? JOURNALS : kind.name}`;
  for (const tab of tabs) setAttribute(tab, "aria-current", tab.hash === current && "page");
  if (section !== JOURNALS) await showLiveGame(main, kind, view, signal);
  else if (number) main.replaceChildren(await storedGamePage(id, number, views, signal));
  else main.replaceChildren(await (id ? journalPage(id, signal) : shelfPage(signal)));
}

let visit = new AbortController();
function navigate() {
  visit.abort();
  notify("");
  visit = new AbortController();
  const { signal } = visit;
  open(location.hash.split("/").slice(1), signal).catch((error) => {
    if (signal.aborted) return;
    main.replaceChildren(html("p", { class: "shelf bad", role: "alert" }, causeOf(error)));
  });
}
addEventListener("hashchange", navigate);
navigate();
