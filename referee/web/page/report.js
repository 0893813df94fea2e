// A run's results, from the object that `referee report --json` prints.

/** @import {Child} from "./dom.js" */
/** @import {Figure} from "./sheet.js" */
import { html } from "./dom.js";
import { crossTable, ratingsTable } from "./ratings.js";
import { dataTable, figures, note, section } from "./sheet.js";
import { counted, percent, plain, signed, withError } from "./words.js";

/** @typedef {number | null} Value */

/** @type {(value: number, digits: number) => string} */
const fixed = (value, digits) => value.toFixed(digits);

/**
 * A pairing, from its first player's side.
 * @typedef {{
 *   players: string[], games: number, rounds: number, wins: number[], draws: number,
 *   score: Value, by_seat: Value[], pentanomial: number[] | null,
 *   elo: Value, elo_error: Value, chance_better: Value, llr: Value,
 *   sprt: {elo0: number, elo1: number, model: string, bounds: number[], decision: string | null, stalled: boolean} | null,
 *   distinct: {games: number} | null,
 *   hands?: number, chips_per_hand?: Value, chips_error?: Value,
 *   mean_score?: Value[], lower_is_better?: boolean, difference?: Value, difference_error?: Value,
 *   ratio?: Value, ratio_interval?: number[] | null,
 *   widest_seeds?: {seed: Value, games: number[], scores: number[]}[],
 * }} Duel
 */

/** @typedef {{player: string, wins: number, draws: number, losses: number, score: Value, against: Value[], elo: Value, elo_error: Value}} Standing */

/**
 * A match has the members of a `Duel` too, and a tournament has `ratings` and `pairings`.
 * @typedef {{
 *   game: string | null, seats: number, seed: string, players: string[], games: number,
 *   warnings: string[], unopened: number,
 *   ratings?: Standing[], ratings_padded?: boolean, pairings?: Duel[],
 *   fault_kinds: Record<string, number>[], forgiven: number[],
 * } & Record<"median_ms" | "p99_ms" | "slowest_ms" | "slowest_first_ms" | "peak_mb", Value[]>} Report
 */

/** @type {(report: Report) => Duel[]} */
export const duelsOf = (report) => report.pairings ?? [/** @type {Report & Duel} */ (report)];

/** @type {(value: Value | undefined, write: (value: number) => string) => string} */
const orDash = (value, write) => (value === null || value === undefined ? "–" : write(value));

/** @type {(duel: Duel) => Figure | null} */
function sprtFigure({ sprt, players: [first] }) {
  if (!sprt) return null;
  const [low, high] = [signed(sprt.elo0), signed(sprt.elo1)];
  const label = `SPRT [${plain(sprt.elo0)}, ${plain(sprt.elo1)}], ${sprt.model}`;
  /** @type {Record<string, Omit<Figure, "label">>} */
  const states = {
    h1: { value: "H1 accepted", detail: `${first} is ${high} rather than ${low}`, tone: "good" },
    h0: { value: "H0 accepted", detail: `${first} is ${low} rather than ${high}`, tone: "bad" },
    between: { value: "Both refuted", detail: `${first} lies between them` },
  };
  const open = { value: "Undecided", detail: sprt.stalled && "stopped, as the games repeat" };
  return { label, ...(sprt.decision ? states[sprt.decision.toLowerCase()] : open) };
}

/** @type {(duel: Duel) => string} */
function eloDetail({ elo, elo_error, chance_better, rounds }) {
  if (rounds === 0) return "too few games yet";
  if (elo === null) return "no finite value";
  if (elo_error === null) return "too little variety for an interval";
  return `${orDash(chance_better, percent)} chance that it is better`;
}

/** @type {(duel: Duel) => (Figure | false)[]} */
function soloFigures({ mean_score: means, players, ratio, ratio_interval: ends, ...duel }) {
  /** @type {(digits: number) => (value: number) => string} */
  const to = (digits) => (value) => fixed(value, digits);
  if (!means) return [];
  const scores = means.map((mean, at) => `${players[at]} ${orDash(mean, to(2))}`);
  return [
    {
      label: "Difference on a seed",
      value: withError(duel.difference ?? null, duel.difference_error ?? null, 2),
      detail: `${scores.join(", ")}; ${duel.lower_is_better ? "lower" : "higher"} is better`,
    },
    typeof ratio === "number" && {
      label: "Ratio on a seed",
      value: fixed(ratio, 4),
      detail: ends && `from ${ends.map(to(4)).join(" to ")}`,
    },
  ];
}

/** @type {(duel: Duel) => HTMLElement} */
function duelFigures(duel) {
  const { players, wins, draws, sprt, hands } = duel;
  return figures(
    sprtFigure(duel),
    sprt && {
      label: "LLR",
      value: fixed(duel.llr ?? 0, 2),
      detail: `decides at ${sprt.bounds.map((bound) => fixed(bound, 2)).join(" or ")}`,
    },
    ...soloFigures(duel),
    {
      label: `Elo of ${players[0]}`,
      value: withError(duel.elo, duel.elo_error),
      detail: eloDetail(duel),
    },
    hands !== undefined && {
      label: "Chips a hand",
      value: withError(duel.chips_per_hand ?? null, duel.chips_error ?? null, 4),
      detail: `over ${counted(hands, "hand")}`,
    },
    {
      label: `Score of ${players[0]}`,
      value: orDash(duel.score, percent),
      detail: `${plain(wins[0])} won, ${plain(draws)} drawn, ${plain(wins[1])} lost`,
    },
  );
}

/** @type {(duel: Duel) => HTMLElement} */
function duelRemarks({ pentanomial, by_seat: shares, distinct, games }) {
  const sentences = [
    "Intervals are 95%.",
    pentanomial && `Pairs by its points, 0 to 2: ${pentanomial.join("\u00a0")}.`,
    shares.length > 1 && `By seat: ${shares.map((it) => orDash(it, percent)).join(", ")}.`,
    distinct && `Distinct games: ${plain(distinct.games)} of ${plain(games)}.`,
  ];
  return note(sentences.filter(Boolean).join(" "));
}

/** @type {(duel: Duel, href: (game: number) => string) => Child} */
function widestSeeds({ widest_seeds: seeds = [], players }, href) {
  const title = "Seeds on which they differ most";
  const rows = seeds.map(({ seed, games, scores }) => [
    orDash(seed, String),
    ...scores.map((score, at) => html("a", { href: href(games[at]) }, plain(score))),
  ]);
  return rows.length > 0 && section(title, dataTable(title, ["Seed", ...players], rows));
}

/** @type {(report: Report, standings: Standing[]) => HTMLElement[]} */
function tournament({ ratings_padded: padded }, standings) {
  const order = [...standings.keys()].sort(
    (a, b) => (standings[b].elo ?? 0) - (standings[a].elo ?? 0),
  );
  const ranked = order.map((place) => standings[place]);
  const ladder = ratingsTable(ranked, {
    Score: ({ score }) => orDash(score, percent),
    Won: ({ wins }) => plain(wins),
    Drawn: ({ draws }) => plain(draws),
    Lost: ({ losses }) => plain(losses),
  });
  const method = "Ratings are by maximum likelihood, around a mean of 0.";
  const padding = " A perfect score has no finite rating, so a draw was added to each pairing.";
  const names = ranked.map(({ player }) => player);
  const cross = crossTable(names, (row, column) => ranked[row].against[order[column]]);
  return [
    section("Ratings", ladder, note(method, padded && padding)),
    section("Each row's score against each column", cross),
  ];
}

/**
 * What a tournament's ratings leave out: each pairing's test, chips or scores.
 * @type {(duels: Duel[]) => Child}
 */
function pairings(duels) {
  const { sprt, hands, mean_score: means } = duels[0];
  /** @type {[string, unknown, (duel: Duel) => string | undefined][]} */
  const columns = [
    ["Games", true, ({ games }) => plain(games)],
    ["Elo", true, (it) => withError(it.elo, it.elo_error)],
    [
      "Chips a hand",
      hands,
      (it) => withError(it.chips_per_hand ?? null, it.chips_error ?? null, 4),
    ],
    ["Difference", means, (it) => withError(it.difference ?? null, it.difference_error ?? null, 2)],
    ["LLR", sprt, ({ llr }) => fixed(llr ?? 0, 2)],
    [sprtFigure(duels[0])?.label ?? "", sprt, (it) => sprtFigure(it)?.value],
  ];
  const shown = columns.filter(([, applies]) => applies);
  const rows = duels.map((it) => [it.players.join(" v "), ...shown.map(([, , cell]) => cell(it))]);
  const table = dataTable("Pairings", ["Pairing", ...shown.map(([title]) => title)], rows);
  return Boolean(sprt || hands || means) && section("Pairings", table);
}

/**
 * Who is better. `href` leads to a game.
 * @type {(report: Report, href: (game: number) => string) => Child[]}
 */
export function outcome(report, href) {
  const duels = duelsOf(report);
  if (report.ratings) return [...tournament(report, report.ratings), pairings(duels)];
  return [duelFigures(duels[0]), duelRemarks(duels[0]), widestSeeds(duels[0], href)];
}

/**
 * Each player's faults, times and memory.
 * @type {(report: Report) => HTMLElement}
 */
export function conduct(report) {
  /** @type {[string, Value[], number][]} */
  const columns = [
    ["Forgiven overruns", report.forgiven.map((count) => count || null), 0],
    ["Median ms", report.median_ms, 1],
    ["99% ms", report.p99_ms, 1],
    ["Slowest ms", report.slowest_ms, 1],
    ["First ms", report.slowest_first_ms, 1],
    ["Peak MB", report.peak_mb, 0],
  ];
  const known = columns.filter(([, values]) => values.some((value) => value !== null));
  const rows = report.players.map((name, player) => {
    const kinds = Object.entries(report.fault_kinds[player]).map(([kind, n]) => `${n} ${kind}`);
    const faults = html("span", { class: kinds.length > 0 && "bad" }, kinds.join(", ") || "0");
    const cells = known.map(([, values, digits]) =>
      orDash(values[player], (it) => fixed(it, digits)),
    );
    return [name, faults, ...cells];
  });
  const head = ["Player", "Faults", ...known.map(([title]) => title)];
  const unopened = `${counted(report.unopened, "game")} began at the site's start, since a bot does not follow openings.`;
  return section(
    "Conduct",
    dataTable("Conduct", head, rows),
    report.unopened > 0 && note(unopened),
  );
}
