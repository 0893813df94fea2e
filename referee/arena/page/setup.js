// The form that says who plays the next game.

/** @import {Kind} from "./api.js" */
/** @import {View} from "./table.js" */
import { PERSON } from "./api.js";
import { button, field, html } from "./dom.js";
import { askForScript, scriptSeats } from "./scripts.js";
import { playerName } from "./words.js";

/** @typedef {{game: string, seats: string[], hands?: number}} NewGame */

/** @type {(kind: Kind, view: View, start: (wanted: NewGame) => void) => {element: HTMLElement, wanted(): NewGame, select(seats: string[]): void}} */
export function createSetup(kind, view, start) {
  const takesScripts = kind.name === "othello";
  const menus = [html("select"), html("select")];
  const hands = html("input", { type: "number", min: 1, max: 1000, value: kind.hands });
  const chosen = () => menus.map((menu) => menu.value);
  const wanted = () => ({
    game: kind.name,
    seats: chosen(),
    hands: hands.valueAsNumber || undefined,
  });

  /** @param {string[]} seats */
  function select(seats) {
    const players = [PERSON, ...kind.bots, ...(takesScripts ? scriptSeats() : [])];
    menus.forEach((menu, seat) => {
      menu.replaceChildren(...players.map((name) => new Option(playerName(name), name)));
      menu.value = players.includes(seats[seat]) ? seats[seat] : PERSON;
    });
  }

  const sides = view.sides ?? ["Button", "Blind"];
  const swap = () => select(chosen().reverse());
  const addScript = () => askForScript((seat) => select([chosen()[0], seat]));
  const element = html(
    "form",
    { class: "top" },
    field(sides[0], menus[0]),
    button("⇄", swap, { "aria-label": "Swap sides", title: "Swap sides" }),
    field(sides[1], menus[1]),
    kind.hands !== null && field("Hands", hands),
    takesScripts && button("+ AI", addScript, { title: "Add a JavaScript AI" }),
    html("button", { class: "button primary" }, "New game"),
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    start(wanted());
  };
  select([PERSON, kind.bots[0]]);
  return { element, wanted, select };
}
