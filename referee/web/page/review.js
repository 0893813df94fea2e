// The screens of reviews: #/review opens a record, and #/review/GAME?moves=f5,d6 reviews one game.

/** @import {Game, Screen, Visit} from "./screens.js" */
import { call } from "./api.js";
import { addStyles, causeOf, field, html } from "./dom.js";
import { reviewAddress } from "./review-address.js";
import { reviewedGame } from "./review-game.js";
import { group, linkList, note, sheet, warnings } from "./sheet.js";
import { counted } from "./words.js";

/**
 * @typedef {object} Listed one game of a file
 * @property {number} game its number
 * @property {(string | null)[]} players
 * @property {string | null} title
 * @property {number} plies
 * @property {string} result
 * @property {string | null} error why it cannot be used
 * @property {string} moves with commas between them
 * @property {number | null} winner
 * @property {string | null} cause why it ended early, in a word
 * @property {string | null} cause_text the same, to follow the loser's name
 * @property {number} opening
 */
/** @typedef {{name: string, game: Game, games: Listed[], warning: string | null}} Opened */

const MOST_ROWS = 200;
/** WTHOR keeps its players and its tournaments in two files beside its games. */
const NAME_FILE = /\.(jou|trn)$/i;

addStyles(`
  .opener { display: grid; gap: 0.7rem; }
  .opener .row { flex-wrap: wrap; align-items: center; column-gap: 1rem; }
  .opener [role="status"] { flex: 1; margin: 0; overflow-wrap: anywhere; }
`);

/**
 * The file that was opened last, for the way back from one of its games.
 * @type {Opened | undefined}
 */
let opened;
/**
 * The game and the pasted text, as they were left.
 * @type {string[] | undefined}
 */
let typed;
/**
 * The last record that was picked, and WTHOR's name files by their endings. They may be picked
 * together, or in any order.
 * @type {{record?: File, names: Map<string, File>}}
 */
const picked = { names: new Map() };

/** @type {(game: Game, listed: Listed) => string} */
function addressOfGame({ kind }, listed) {
  const cause = listed.cause_text ?? (listed.cause && "agreed to the result");
  return reviewAddress(kind.name, { ...listed, names: listed.players, cause });
}

/** @type {(game: Game, listed: Listed) => string} */
const pairing = ({ kind }, { players }) =>
  players.map((name, seat) => name ?? kind.seats[seat]).join(" v ");

/** @type {(game: Game, games: Listed[]) => HTMLElement[]} */
function rows(game, games) {
  /** @type {(listed: Listed) => HTMLElement[]} */
  const parts = (listed) => [
    html("span", { class: "number" }, String(listed.game)),
    html("b", { class: "pairing" }, pairing(game, listed)),
    html("span", { class: "faint" }, counted(listed.plies, "move")),
    html("span", { class: "wide" }, [listed.result, listed.title].filter(Boolean).join(", ")),
  ];
  const shown = games.slice(0, MOST_ROWS);
  const usable = shown.filter((listed) => !listed.error);
  const faults = shown.flatMap((it) =>
    it.error ? `Game ${it.game} cannot be used: ${it.error}` : [],
  );
  const count = counted(games.length, "game");
  return [
    note(
      games.length > MOST_ROWS ? `The first ${MOST_ROWS} of ${count}. Search for others.` : count,
    ),
    warnings(faults),
    linkList(usable.map((it) => ({ href: addressOfGame(game, it), parts: parts(it) }))),
  ];
}

/**
 * A number matches only as a whole, so that 202 is not found in the year 2024. The game that
 * has that number comes first.
 * @type {(file: Opened, query: string) => Listed[]}
 */
function matching({ game, games }, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  /** @type {(listed: Listed) => boolean} */
  const matches = (listed) => {
    const text = `${listed.game} ${pairing(game, listed)} ${listed.title ?? ""}`.toLowerCase();
    return words.every((word) => (/\D/.test(word) ? text : text.split(/\D+/)).includes(word));
  };
  /** @type {(listed: Listed) => number} */
  const isNamed = (listed) => Number(words.includes(String(listed.game)));
  return games.filter(matches).sort((one, other) => isNamed(other) - isNamed(one));
}

/** @type {(file: Opened, visit: Visit) => HTMLElement[]} */
function listing(file, visit) {
  const { name, game, warning } = file;
  const search = html("input", { type: "search" });
  const list = group();
  const show = () => {
    list.replaceChildren(...rows(game, matching(file, search.value)));
    visit.remember({ search: search.value });
  };
  [search.value, search.oninput] = [visit.query.get("search") ?? "", show];
  show();
  const caption = `Search ${name} by player, event or number`;
  return [warnings(warning ? [warning] : []), field(caption, search), list];
}

/**
 * A lone game opens at once, unless there is something to say about its file.
 * @type {(file: Opened) => boolean}
 */
const needsList = ({ games, warning }) => games.length > 1 || warning !== null;

/** @type {(visit: Visit) => HTMLElement} */
function opener(visit) {
  const boardGames = [...visit.games.values()].filter(({ kind }) => kind.hands === null);
  const options = boardGames.map(({ kind }) => html("option", { value: kind.name }, kind.title));
  const choice = html("select", {}, ...options);
  const picker = html("input", { type: "file", multiple: true });
  const text = html("textarea", { rows: 4, required: true, spellcheck: "false" });
  [choice.value, text.value] = typed ?? [choice.value, ""];
  visit.signal.addEventListener("abort", () => {
    typed = [choice.value, text.value];
  });
  const [state, found] = [html("p", { role: "status" }), group()];
  const showFile = () =>
    found.replaceChildren(...(opened && needsList(opened) ? listing(opened, visit) : []));

  /** @type {(name: string, record: Blob | string) => Promise<void>} */
  async function read(name, record) {
    const game = boardGames[choice.selectedIndex];
    [state.className, state.textContent] = ["faint", `Reading ${name}…`];
    try {
      const sizes = [...picked.names].map(([ending, { size }]) => `WTH.${ending}=${size}`);
      const body = new Blob([...picked.names.values(), record]);
      const headers = { "name-files": sizes.join() };
      const options = { method: "POST", headers, body, signal: visit.signal };
      /** @type {Pick<Opened, "games" | "warning">} */
      const file = await call(`records/${game.kind.name}`, options);
      [opened, state.textContent] = [{ ...file, name, game }, ""];
      visit.query.delete("search");
      showFile();
      if (!needsList(opened)) location.hash = addressOfGame(game, file.games[0]);
    } catch (error) {
      const cause = `Not read as ${game.kind.title}: ${causeOf(error)}`;
      [state.className, state.textContent] = ["bad", cause];
      opened = undefined;
      showFile();
    }
    picker.value = "";
  }

  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    if (files.filter(({ name }) => !NAME_FILE.test(name)).length > 1) {
      [state.className, state.textContent] = ["bad", "Open one file of games at a time."];
      return;
    }
    for (const file of files) {
      const ending = NAME_FILE.exec(file.name)?.[1].toUpperCase();
      if (ending) picked.names.set(ending, file);
      else picked.record = file;
    }
    if (picked.record) read(picked.record.name, picked.record);
    else [state.className, state.textContent] = ["faint", "Now open the games that these name."];
  };
  const submit = html("button", { class: "button primary" }, "Review");
  const form = html(
    "form",
    { class: "panel opener" },
    html("div", { class: "row" }, field("Game", choice), field("Open a record", picker)),
    field("Or paste one", text),
    html("div", { class: "row" }, submit, state),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    read("the text", text.value);
  };
  showFile();
  const forms = note(
    "A move list, a board, a journal, a replay or log from CodinGame, or games in PGN, GGF, SGF, ",
    "CSV or Othello Quest's form. With a WTHOR file, choose its .JOU and .TRN files for the names.",
  );
  return sheet({ title: "Review a game" }, forms, form, found);
}

/** @type {Screen} */
export const review = {
  name: "review",
  tab: "Review",
  open: async (visit) => (visit.path.length > 0 ? reviewedGame(visit) : opener(visit)),
};
