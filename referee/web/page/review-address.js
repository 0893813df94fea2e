// A reviewed game lives in its address, so that a reload and a link keep it.

import { addressOf, currentPlace } from "./address.js";

/**
 * @typedef {object} Subject
 * @property {string} moves with commas between them; the first may be a board
 * @property {(string | null)[]} names by seat
 * @property {number | null} winner
 * @property {string | null} cause why the game ended early, to follow the loser's name: "resigned"
 * @property {number} opening how many of the moves the referee chose
 */

/**
 * The review leads back to the screen that is open now.
 * @type {(game: string, subject: Subject) => string}
 */
export function reviewAddress(game, { moves, names: [first, second], winner, cause, opening }) {
  const from = addressOf(currentPlace().path);
  const query = { moves, first, second, winner, cause, opening: opening || null, from };
  return addressOf(["review", game], query);
}

/** @type {(query: URLSearchParams) => Subject} */
export const subjectIn = (query) => ({
  moves: query.get("moves") ?? "",
  names: [query.get("first"), query.get("second")],
  winner: query.has("winner") ? Number(query.get("winner")) : null,
  cause: query.get("cause"),
  opening: Number(query.get("opening")),
});
