// A run's result over its games: the LLR under an SPRT, and otherwise the Elo.

/** @import {Drawing, Series} from "./chart.js" */
import { COLOURS } from "./chart.js";

/** @typedef {{players: string[], sprt?: {bounds: number[]} | null}} Pairing */
/** @typedef {Pairing & {game: string | null, seats: number, warnings: string[], pairings?: Pairing[]}} Report of `referee report --json`, in part */
/** @typedef {{points: [number, ([number, number | null] | null)[]][]}} Trend the games so far, and for each line a value and its error */

/** The share of the games after which an Elo has settled enough to set the scale. */
const SETTLED = 0.15;

/** @type {(trend: Trend, labels: string[], banded: boolean) => Series[]} */
const linesOf = ({ points }, labels, banded) =>
  labels.map((label, line) => ({
    label,
    points: points.flatMap(([games, readings]) => {
      const reading = readings[line];
      return reading ? [[games, reading[0], (banded && reading[1]) || 0]] : [];
    }),
  }));

/** @type {(series: Series[], games: number) => number[]} */
function settledRange(series, games) {
  const late = series.flatMap(({ points }) => points.filter(([at]) => at >= SETTLED * games));
  const ends = late.flatMap(([, value, error]) => [value - error, value + error]);
  return [Math.min(-1, ...ends), Math.max(1, ...ends)];
}

/**
 * Lines past the last colour could not be told apart, so those that end highest are kept.
 * @type {(title: string, all: Series[]) => {title: string, series: Series[]}}
 */
function fewLines(title, all) {
  if (all.length <= COLOURS.length) return { title, series: all };
  /** @type {(line: Series) => number} */
  const end = ({ points }) => points.at(-1)?.[1] ?? -Infinity;
  const series = all.toSorted((a, b) => end(b) - end(a)).slice(0, COLOURS.length);
  return { title: `${title}: the highest ${series.length} of ${all.length}`, series };
}

/** @type {(report: Report, trend: Trend) => Drawing} */
export function drawTrend(report, trend) {
  const [duels, games] = [report.pairings ?? [report], trend.points.at(-1)?.[0] ?? 0];
  const frame = { unit: "games", x: [0, Math.max(games, 1)] };
  const { sprt, players } = duels[0];
  if (sprt) {
    const labels = duels.map((duel) => (report.pairings ? duel.players.join(" v ") : ""));
    const guides = sprt.bounds.map((y, side) => ({ y, label: `H${side} at ${y.toFixed(2)}` }));
    return { ...frame, ...fewLines("LLR", linesOf(trend, labels, false)), guides };
  }
  const lines = report.pairings
    ? fewLines("Ratings", linesOf(trend, report.players, false))
    : { title: `Elo of ${players[0]}, with its interval`, series: linesOf(trend, [""], true) };
  return { ...frame, ...lines, y: settledRange(lines.series, games) };
}
