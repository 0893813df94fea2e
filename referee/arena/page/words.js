// Turns the server's facts into phrases, and a bot's phrase into a number.

/** @import {Ending, Step} from "./api.js" */
import { PERSON, SCRIPT } from "./api.js";

/** The message of the built-in board bots. Depth 0 is a move without search. */
const THOUGHT = /^depth (\d+) score ([+-]?\d+(?:\.\d+)?)$/;
const SCORE = /\bscore[ :=]+([+-]?\d+(?:\.\d+)?)/i;

/** @type {(value: number) => string} */
export const signed = (value) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();

/** @type {(seat: string) => string} */
export const playerName = (seat) =>
  seat === PERSON ? "You" : seat.slice(seat.startsWith(SCRIPT) ? SCRIPT.length : 0);

/**
 * "You win", or "best wins".
 * @type {(name: string, verb: string) => string}
 */
export const does = (name, verb) =>
  name === "You" ? `You ${verb}` : `${name} ${verb}${verb.endsWith("s") ? "es" : "s"}`;

/** @type {(step: Step) => string} */
export function saying({ message }) {
  const thought = THOUGHT.exec(message ?? "");
  if (!thought) return message ?? "";
  const [depth, score] = thought.slice(1).map(Number);
  return depth === 0 ? "no search" : `depth ${depth} · score ${signed(score)}`;
}

/**
 * The score that the mover claims, from its own side.
 * @type {(step: Step) => number | null}
 */
export function claimedScore({ message, stderr }) {
  if (message?.startsWith("depth 0 ")) return null;
  const claim = SCORE.exec(message ?? "") ?? SCORE.exec(stderr);
  return claim && Number(claim[1]);
}

/** @type {(ending: Ending, names: string[]) => string} */
export function verdict({ winner, score, forfeit }, names) {
  if (winner === null) return score ? `A draw, ${score[0]}–${score[1]}` : "A draw";
  const wins = does(names[winner], "win");
  if (forfeit !== null) return `${wins}: ${names[1 - winner]} ${forfeit}`;
  if (!score) return wins;
  const [high, low] = [score[winner], score[1 - winner]];
  return low < 0 ? `${wins} ${high} ${high === 1 ? "chip" : "chips"}` : `${wins}, ${high}–${low}`;
}
