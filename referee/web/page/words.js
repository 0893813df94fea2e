// Turns the server's facts into phrases, and a bot's phrase into a number.

/** @import {Ending, Step} from "./api.js" */
import { PERSON, SCRIPT } from "./api.js";

/** The message of the built-in board bots. Depth 0 is a move without search. */
const THOUGHT = /^depth (\d+) score ([+-]?\d+(?:\.\d+)?)$/;
/** A number may have its thousands grouped, as in 6,200, or a decimal comma, as in 0,75. */
const SCORES =
  /\bscore[ \t:=]+([+-]?)(?:([1-9]\d{0,2}(?:[,_'\u00a0\u202f]\d{3})+(?!\d))|(\d+))(?:[.,](\d+))?(e[+-]?\d+)?/gi;

/**
 * Every digit, and nothing that a compiler would not take: a number on the page may be copied.
 * @type {(value: number) => string}
 */
export const plain = (value) =>
  (value || 0).toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 21 });

/** @type {(value: number) => string} */
export const signed = (value) => (value > 0 ? "+" : "") + plain(value);

/**
 * "+12.3 ± 4.5", as far as those exist.
 * @type {(value: number | null, error: number | null, digits?: number) => string}
 */
export function withError(value, error, digits = 1) {
  if (value === null) return "–";
  const text = `${value < 0 ? "" : "+"}${value.toFixed(digits)}`;
  return error === null ? text : `${text} ± ${error.toFixed(digits)}`;
}

/** @type {(share: number, digits?: number) => string} */
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;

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
export function messageOf({ message }) {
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
  const found = [...`${stderr}\n${message}`.matchAll(SCORES)].at(-1);
  if (!found) return null;
  const [, sign, grouped, whole = grouped.replace(/\D/g, ""), fraction = "0", power = ""] = found;
  const score = Number(`${sign}${whole}.${fraction}${power}`);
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
