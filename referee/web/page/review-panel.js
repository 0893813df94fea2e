// A review in words: the turning point, each side's total, and the position that is shown.

/** @import {Ending} from "./api.js" */
import { addStyles, button, enable, html } from "./dom.js";
import { counted, verdict } from "./words.js";

/**
 * A played move. Its values are for the side that played it.
 * @typedef {object} Judged
 * @property {number} ply
 * @property {number} seat
 * @property {string} move
 * @property {string} best
 * @property {number} loss
 * @property {boolean} exact
 * @property {number} before
 * @property {number} after
 * @property {"mistake" | "blunder" | null} mark
 */

/**
 * @typedef {object} Review
 * @property {string} unit
 * @property {Judged[]} moves
 * @property {number | null} turning_point
 * @property {{loss: number, mistakes: number, blunders: number}[]} totals
 * @property {{seat: number, best: string, value: number, exact: boolean} | null} next
 */

addStyles(`
  .commentary { padding: 0.5rem 0.8rem; overflow-wrap: anywhere; }
  .verdict { min-height: 2lh; margin: 0; }
  .history .doubtful { color: #e8d27a; }
`);

/**
 * A proved value is whole.
 * @type {(value: number, exact: boolean) => string}
 */
export const amount = (value, exact) => value.toFixed(exact ? 0 : 2);

/** @type {(value: number, exact: boolean) => string} */
const worth = (value, exact) => `${value > 0 ? "+" : ""}${amount(value, exact)}`;

/** @type {(review: Review, number: number, players: string[]) => string} */
function describePosition({ moves, next, turning_point }, number, players) {
  const names = players.map((name) => (name === "You" ? "you" : name));
  const judged = moves[number];
  if (!judged) {
    if (!next) return "The game is over.";
    return `The best move for ${names[next.seat]} is ${next.best}, worth ${worth(next.value, next.exact)}.`;
  }
  const { ply, seat, move, best, loss, exact, before, after } = judged;
  const played = `${ply === turning_point ? "The turning point. " : ""}Here ${names[seat]} played ${move}`;
  const exactly = exact ? "exactly " : "";
  if (loss === 0) return `${played}, the best move, worth ${exactly}${worth(before, exact)}.`;
  return `${played}, worth ${exactly}${worth(after, exact)}. Better is ${best}, at ${worth(before, exact)}.`;
}

/** @type {(review: Review, seat: number) => string} */
export function describeTotal({ totals, unit }, seat) {
  const { loss, mistakes, blunders } = totals[seat];
  return `Lost ${loss.toFixed(1)} ${unit}, ${counted(mistakes + blunders, "mistake")}`;
}

/**
 * The words on the position that is shown, and buttons that lead to the one before a mistake.
 * @param {string[]} names the players, by seat
 * @param {Ending | null} ending
 * @param {(number: number) => void} seek shows the game after a number of moves
 */
export function createPanel(names, ending, seek) {
  let plies = { turning: 0, mistake: 0 };
  const result = ending && html("b", { class: "result" }, verdict(ending, names));
  const position = html("p", { class: "verdict", role: "status" });
  const words = html("div", { class: "commentary panel" }, result, position);
  const turning = button("Turning point", () => seek(plies.turning - 1));
  const mistake = button("Next mistake", () => seek(plies.mistake - 1));
  return {
    words,
    turning,
    mistake,
    /** @type {(review: Review, number: number) => void} */
    show(review, number) {
      const marked = review.moves.filter((judged) => judged.mark);
      const next = marked.find((judged) => judged.ply > number + 1) ?? marked[0];
      plies = { turning: review.turning_point ?? 0, mistake: next?.ply ?? 0 };
      enable(turning, plies.turning > 0);
      enable(mistake, plies.mistake > 0);
      position.textContent = describePosition(review, number, names);
    },
  };
}
