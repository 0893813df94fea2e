// A reviewed game lives in its address, so that a reload and a link keep it.

import { addressOf } from "./address.js";

/**
 * @typedef {object} Subject
 * @property {string} moves with commas between them; the first may be a board
 * @property {(string | null)[]} names by seat
 * @property {number | null} winner
 * @property {number} opening how many of the moves the referee chose
 */

/** @type {(game: string, subject: Subject) => string} */
export const reviewAddress = (game, { moves, names: [first, second], winner, opening }) =>
  addressOf(["review", game], { moves, first, second, winner, opening: opening || null });

/** @type {(query: URLSearchParams) => Subject} */
export const subjectIn = (query) => ({
  moves: query.get("moves") ?? "",
  names: [query.get("first"), query.get("second")],
  winner: query.has("winner") ? Number(query.get("winner")) : null,
  opening: Number(query.get("opening")),
});
