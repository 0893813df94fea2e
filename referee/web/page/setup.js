// The dialog that says who plays the next game.

/** @import {Kind} from "./api.js" */
/** @import {Game} from "./screens.js" */
import { PERSON } from "./api.js";
import { button, causeOf, field, html, openDialog } from "./dom.js";
import { askForScript } from "./script-dialog.js";
import { removeScript, scriptSeats } from "./scripts.js";
import { counted, playerName } from "./words.js";

/** @typedef {{game: string, seats: string[], hands?: number, moves?: string[]}} NewGame */

const MOST_HANDS = 1000;

/**
 * Each opponent in a line. Those that are seated stand out.
 * @type {(kind: Kind, scripts: string[], seated: string[], remove: (seat: string) => void) => HTMLElement[]}
 */
function describeOpponents({ opponents }, scripts, seated, remove) {
  /** @type {(seat: string, ...about: (string | HTMLElement)[]) => HTMLElement} */
  const line = (seat, ...about) =>
    html(
      "div",
      { class: seated.includes(seat) && "seated" },
      html("dt", {}, playerName(seat)),
      html("dd", {}, ...about),
    );
  /** @type {(seat: string) => HTMLElement} */
  const remover = (seat) =>
    button("Remove", () => remove(seat), { "aria-label": `Remove ${playerName(seat)}` });
  return [
    ...opponents.map(({ name, about }) => line(name, about)),
    ...scripts.map((seat) => line(seat, "Your JavaScript AI.", remover(seat))),
  ];
}

/**
 * The menus of both seats, with a line on each opponent.
 * @type {(game: Game) => {parts: HTMLElement[], chosen(): string[], select(seats: string[]): void}}
 */
function createSeatMenus({ kind, view }) {
  const menus = [html("select"), html("select")];
  const opponents = html("dl", { class: "glossary" });
  const chosen = () => menus.map((menu) => menu.value);
  const scripts = () => (kind.name === "othello" ? scriptSeats() : []);
  const describe = () =>
    opponents.replaceChildren(...describeOpponents(kind, scripts(), chosen(), remove));

  /** @param {string[]} seats */
  function select(seats) {
    const players = [PERSON, ...kind.opponents.map(({ name }) => name), ...scripts()];
    menus.forEach((menu, seat) => {
      menu.replaceChildren(...players.map((name) => new Option(playerName(name), name)));
      menu.value = players.includes(seats[seat]) ? seats[seat] : kind.gentle;
      menu.onchange = describe;
    });
    describe();
  }

  /** @param {string} seat */
  function remove(seat) {
    removeScript(seat);
    select(chosen());
    menus[1].focus();
  }

  const sides = view.sides ?? ["Button", "Blind"];
  const swap = button("⇄", () => select(chosen().reverse()), {
    "aria-label": "Swap sides",
    title: "Swap sides",
  });
  const row = html(
    "div",
    { class: "pick" },
    field(sides[0], menus[0]),
    swap,
    field(sides[1], menus[1]),
  );
  return { parts: [row, opponents], chosen, select };
}

/**
 * A board, which is longer than any move's name, may come before the moves.
 * @type {(moves: string[]) => string}
 */
function titleFor(moves) {
  if (moves.length === 0) return "New game";
  if (moves[0].length > 2) return "Play on from this position";
  return `Play on after ${counted(moves.length, "move")}`;
}

/**
 * Starts from the choices in `usual`. The dialog stays open if `start` fails.
 * @type {(game: Game, usual: NewGame, start: (wanted: NewGame) => Promise<void>) => void}
 */
export function askForGame(game, usual, start) {
  const { kind } = game;
  const { parts, chosen, select } = createSeatMenus(game);
  const limits = { min: 1, max: MOST_HANDS, required: true };
  const hands = html("input", { type: "number", value: usual.hands ?? kind.hands, ...limits });
  if (kind.hands !== null) parts[0].append(field("Hands", hands));
  const problem = html("p", { class: "bad", role: "alert" });
  const addScript = () => askForScript((seat) => select([chosen()[0], seat]));
  const buttons = html(
    "div",
    { class: "row" },
    html("button", { class: "button primary", autofocus: true }, "Start"),
    button("Cancel", () => dialog.close()),
    kind.name === "othello" && button("Add a JavaScript AI", addScript, { class: "button apart" }),
  );
  const form = html("form", {}, ...parts, problem, buttons);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.inert) return;
    form.inert = true;
    problem.textContent = "";
    try {
      await start({ ...usual, seats: chosen(), hands: hands.valueAsNumber || undefined });
      dialog.close();
    } catch (error) {
      problem.textContent = `It does not start: ${causeOf(error)}`;
    }
    form.inert = false;
  };
  select(usual.seats);
  const dialog = openDialog(titleFor(usual.moves ?? []), form);
}
