// The two players beside the board: who they are, what they last said, and their counts.

/** @import {View} from "./table.js" */
import { PERSON } from "./api.js";
import { html, token } from "./dom.js";
import { playerName } from "./words.js";

/** @typedef {{name: string, says: string, count: string, acting: boolean, winner: boolean}} SeatState */

/**
 * The seats' names, told apart where they are the same.
 * @type {(view: View, seats: string[]) => string[]}
 */
export function nameSeats(view, seats) {
  if (seats[0] !== seats[1]) return seats.map(playerName);
  if (seats[0] === PERSON && view.sides) return view.sides;
  return seats.map((name, seat) => `${playerName(name)} ${seat + 1}`);
}

/**
 * `about` describes the player, until it has something to say.
 * @type {(view: View, seat: number, about?: string) => {element: HTMLElement, show(state: SeatState): void}}
 */
export function createSeat(view, seat, about) {
  const [label, words, number] = [html("b"), html("span"), html("span", { class: "count" })];
  const side = view.sides && html("span", { class: "caption" }, view.sides[seat]);
  const who = html("div", { class: "who", title: about }, label, side);
  const [bubble, line] = [html("div", { class: "bubble" }, words), html("small", {}, about)];
  const parts = [token(view.tokens[seat]), who, bubble, line, number];
  const element = html("div", { class: "seat panel" }, ...parts);
  return {
    element,
    show({ name, says, count, acting, winner }) {
      [label.textContent, words.textContent, number.textContent] = [name, says, count];
      [bubble.title, bubble.hidden, line.hidden] = [says, !says, Boolean(says)];
      if (side) side.hidden = side.textContent === name;
      element.classList.toggle("acting", acting);
      element.classList.toggle("winner", winner);
    },
  };
}
