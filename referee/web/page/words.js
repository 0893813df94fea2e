// Turns the server's facts into phrases, and a bot's phrase into a number.

/** @import {Ending, Step} from "./api.js" */
import { PERSON, SCRIPT } from "./api.js";

/** The message of the built-in board bots. Depth 0 is a move without search. */
const THOUGHT = /^depth (\d+) score ([+-]?\d+(?:\.\d+)?)$/;
const SCORES = /\bscore[ \t:=]+([+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/gi;

/** @type {(value: number) => string} */
export const plain = (value) =>
  (value || 0).toLocaleString("en", { maximumSignificantDigits: 12 }).replace("-", "−");

/** @type {(value: number) => string} */
export const signed = (value) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));

/** @type {(value: number, digits: number) => string} */
export const fixed = (value, digits) => value.toFixed(digits).replace("-", "−");

/**
 * "+12.3 ± 4.5", as far as those exist.
 * @type {(value: number | null, error: number | null, digits?: number) => string}
 */
export function withError(value, error, digits = 1) {
  if (value === null) return "–";
  const text = `${value < 0 ? "" : "+"}${fixed(value, digits)}`;
  return error === null ? text : `${text} ± ${fixed(error, digits)}`;
}

/** @type {(share: number, digits?: number) => string} */
export const percent = (share, digits = 1) => `${fixed(100 * share, digits)}%`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${plain(count)} ${noun}${count === 1 ? "" : "s"}`;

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
 * The score that the mover claims, from its own side. A search that deepens logs its best last.
 * @type {(step: Step) => number | null}
 */
export function claimedScore({ message, stderr }) {
  if (message?.startsWith("depth 0 ")) return null;
  const score = Number([...`${stderr}\n${message}`.matchAll(SCORES)].at(-1)?.[1]);
  return Number.isFinite(score) ? score : null;
}

/** @type {(ending: Ending, names: string[]) => string} */
export function verdict({ winner, score, forfeit }, names) {
  if (winner === null) return score ? `A draw, ${score[0]}–${score[1]}` : "A draw";
  const wins = does(names[winner], "win");
  if (forfeit !== null) return `${wins}: ${names[1 - winner]} ${forfeit}`;
  if (!score) return wins;
  const [high, low] = [score[winner], score[1 - winner]];
  return low < 0 ? `${wins} ${counted(high, "chip")}` : `${wins}, ${high}–${low}`;
}
