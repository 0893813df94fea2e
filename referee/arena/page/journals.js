// The pages of stored matches: the journals, a journal's games, and one game.

/** @import {Story} from "./api.js" */
/** @import {View} from "./table.js" */
import { call } from "./api.js";
import { button, field, html, notify } from "./dom.js";
import { createTable } from "./table.js";

/** @typedef {{number: number, players: number[], winner: number | null, forfeit: boolean, void: boolean, turns: number, verdict: string}} Entry */
/** @typedef {{name: string, game: string | null, players: string[], games: Entry[], torn: boolean}} Journal */

const ROWS_AT_ONCE = 200;

/** @type {(signal: AbortSignal) => Promise<HTMLElement>} */
export async function shelfPage(signal) {
  /** @type {{journals: {id: string, name: string}[]}} */
  const { journals } = await call("journals", { signal });
  const picker = html("input", { type: "file" });
  picker.onchange = async () => {
    const [body] = picker.files ?? [];
    try {
      /** @type {{id: string}} */
      const { id } = await call(`uploads/${encodeURIComponent(body.name)}`, {
        method: "POST",
        body,
      });
      location.hash = `#/journals/${id}`;
    } catch (error) {
      notify(error);
      picker.value = "";
    }
  };
  const links = journals.map(({ id, name }) => html("a", { href: `#/journals/${id}` }, name));
  const example = html("code", {}, "referee match othello best greedy --out run.jsonl");
  return html(
    "div",
    { class: "shelf" },
    html("h2", {}, "Journals"),
    html("p", { class: "faint" }, "A journal holds every game of a match. To make one: ", example),
    html("div", { class: "panel" }, field("Open a journal", picker)),
    html("ul", {}, ...links.map((link) => html("li", {}, link))),
  );
}

/** @type {(id: string, journal: Journal, entry: Entry) => HTMLElement} */
function row(id, { players }, entry) {
  const link = html(
    "a",
    { href: `#/journals/${id}/${entry.number}` },
    html("span", { class: "number" }, String(entry.number)),
    html("span", { class: "pairing" }, entry.players.map((place) => players[place]).join(" v ")),
    html("span", { class: "faint" }, `${entry.turns} turns`),
    html("span", { class: entry.forfeit || entry.void ? "verdict bad" : "verdict" }, entry.verdict),
  );
  return html("li", {}, link);
}

/** @type {(id: string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function journalPage(id, signal) {
  /** @type {Journal} */
  const journal = await call(`journals/${id}`, { signal });
  /** @type {[string, (entry: Entry) => boolean][]} */
  const filters = [
    ["All games", () => true],
    ["Draws", (entry) => entry.winner === null && !entry.void],
    ["Forfeits", (entry) => entry.forfeit],
  ];
  journal.players.forEach((label, place) => {
    filters.push([`Lost by ${label}`, (it) => it.players[1 - (it.winner ?? NaN)] === place]);
  });
  const groups = filters.map(([label, keep]) => ({ label, games: journal.games.filter(keep) }));
  const options = groups.map(({ label, games }) => new Option(`${label} (${games.length})`));
  const [menu, list] = [html("select", {}, ...options), html("ul")];
  const more = button("Show more", extend);
  function extend() {
    const { games } = groups[menu.selectedIndex];
    const next = games.slice(list.children.length).slice(0, ROWS_AT_ONCE);
    list.append(...next.map((entry) => row(id, journal, entry)));
    more.hidden = list.children.length === games.length;
  }
  menu.onchange = () => {
    list.replaceChildren();
    extend();
  };
  extend();
  const about = `${journal.game ?? "An external referee's game"}: ${journal.players.join(", ")}`;
  return html(
    "div",
    { class: "shelf" },
    html("h2", {}, journal.name),
    html("p", { class: "faint" }, about, journal.torn && ". The last line was cut short."),
    html("div", { class: "row" }, field("Show", menu)),
    list,
    more,
  );
}

/** @type {(id: string, number: string, views: Map<string, View>, signal: AbortSignal) => Promise<HTMLElement>} */
export async function storedGamePage(id, number, views, signal) {
  /** @type {Story & {name: string}} */
  const story = await call(`journals/${id}/${number}`, { signal });
  const view = views.get(story.game);
  if (!view) throw new Error(`The page has no view of ${story.game}.`);
  const back = html("a", { href: `#/journals/${id}` }, `‹ ${story.name}`);
  const heading = html("div", { class: "field" }, back, html("h2", {}, `Game ${number}`));
  const top = html("div", { class: "top" }, heading);
  const table = createTable(view, { top, actions: { play() {}, deal() {} }, signal });
  table.element.classList.add("stored");
  table.show(story);
  return table.element;
}
