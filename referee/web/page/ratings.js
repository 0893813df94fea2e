// Players by strength, and their results head to head.

/** @import {Child} from "./dom.js" */
import { html } from "./dom.js";
import { dataTable } from "./sheet.js";
import { percent, withError } from "./words.js";

/** @typedef {{player: string, elo: number | null, elo_error: number | null}} Rating */
/** @typedef {{wins: number, draws: number, losses: number}} Tally */

/**
 * Draws a rating's interval on a scale that all of `ratings` share.
 * @type {(ratings: Rating[]) => (rating: Rating) => Child}
 */
function intervalBars(ratings) {
  /** @type {(rating: Rating) => number[]} */
  const ends = ({ elo, elo_error: error }) =>
    elo === null ? [] : [elo - (error ?? 0), elo + (error ?? 0)];
  const all = ratings.flatMap(ends);
  const [least, span] = [Math.min(...all), Math.max(...all) - Math.min(...all) || 1];
  return (rating) => {
    const [low, high] = ends(rating).map((elo) => (100 * (elo - least)) / span);
    if (low === undefined) return null;
    const bar = html("span");
    bar.style.cssText = `left: ${low.toFixed(1)}%; right: ${(100 - high).toFixed(1)}%`;
    return html("span", { class: "interval" }, bar);
  };
}

/**
 * The ladder, in the order given. `more` adds columns, and `name` may make a link of a player.
 * @template {Rating} Row
 * @param {Row[]} ratings
 * @param {Record<string, (rating: Row) => Child>} more
 * @param {(rating: Row) => Child} [name]
 */
export function ratingsTable(ratings, more, name = ({ player }) => player) {
  const bar = intervalBars(ratings);
  const rows = ratings.map((rating, place) => [
    html("span", {}, html("span", { class: "rank faint" }, String(place + 1)), name(rating)),
    html("span", {}, withError(rating.elo, rating.elo_error), bar(rating)),
    ...Object.values(more).map((cell) => cell(rating)),
  ]);
  return dataTable("Ratings", ["Player", "Elo (95%)", ...Object.keys(more)], rows);
}

/** @type {(result: Tally | number | null) => Child} */
function meeting(result) {
  const tally = typeof result === "number" ? null : result;
  const { wins = 0, draws = 0, losses = 0 } = tally ?? {};
  const share = typeof result === "number" ? result : (wins + draws / 2) / (wins + draws + losses);
  if (Number.isNaN(share)) return html("span", { class: "faint" }, "–");
  return html(
    "span",
    {},
    html("b", { class: share !== 0.5 && (share > 0.5 ? "good" : "bad") }, percent(share)),
    tally && html("small", { class: "faint" }, `${wins}–${draws}–${losses}`),
  );
}

/**
 * Each row's score against each column: from its wins, draws and losses, or as a share of 1.
 * @type {(players: string[], versus: (row: number, column: number) => Tally | number | null) => HTMLElement}
 */
export const crossTable = (players, versus) =>
  dataTable(
    "Head to head",
    ["Player", ...players],
    players.map((name, row) => [
      name,
      ...players.map((_, column) => row !== column && meeting(versus(row, column))),
    ]),
  );
