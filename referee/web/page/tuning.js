// The screen of a tuning run, #/tunings/ID: its values, and each one's path over the games.

/** @import {RunState} from "./run-state.js" */
/** @import {Screen, Visit} from "./screens.js" */
import { COLOURS, createChart } from "./chart.js";
import { field, html } from "./dom.js";
import { patch, watch } from "./refresh.js";
import { describeRun } from "./run-state.js";
import {
  backLink,
  dataTable,
  figures,
  group,
  note,
  section,
  sheet,
  verbatim,
  warnings,
} from "./sheet.js";
import { counted, percent, plain } from "./words.js";

/** @typedef {{name: string, value: number | null, start: number, min: number, max: number}} Param */

/**
 * @typedef {object} Tuning
 * @property {string} name
 * @property {string | null} game
 * @property {RunState | null} run
 * @property {string} player
 * @property {number} games
 * @property {number} planned_games
 * @property {number} faults
 * @property {Param[]} details
 * @property {number[][]} trace each row is a number of games, and then every value after them
 * @property {string} confirm
 * @property {string[]} warnings
 */

const MOST_PLOTS = 24;

/** @type {(tuning: Tuning) => HTMLElement} */
function headline({ games, planned_games: planned, details, player, game, faults }) {
  const isFinished = games === planned;
  return figures(
    {
      label: "Games",
      value: plain(games),
      detail: isFinished ? "finished" : `${percent(games / planned, 0)} of ${plain(planned)}`,
    },
    {
      label: "Tuning",
      value: counted(details.length, "value"),
      detail: game ? `${player}, at ${game}` : player,
    },
    { label: "Forfeits", value: plain(faults), tone: faults > 0 ? "bad" : undefined },
  );
}

/** @type {(value: number | null) => string} */
const valueText = (value) => (value === null ? "not read" : plain(value));

/** @type {(details: Param[]) => HTMLElement} */
const valuesTable = (details) =>
  dataTable(
    "Values",
    ["Parameter", "Value", "Start", "Min", "Max"],
    details.map(({ name, value, start, min, max }) => [
      name,
      html("b", {}, valueText(value)),
      ...[start, min, max].map(plain),
    ]),
  );

/** @type {(tuning: Tuning, place: number) => import("./chart.js").Drawing} */
function pathOf({ details, trace, planned_games: planned }, place) {
  const { name, value, min, max } = details[place];
  const points = trace.map((row) => [row[0], row[place + 1]]);
  return {
    title: name,
    series: [{ label: valueText(value), points, colour: COLOURS[place % COLOURS.length] }],
    x: [0, planned],
    y: [min, max],
    guides: value === null ? [] : [{ y: value, label: "" }],
    unit: "games",
  };
}

/** @type {(visit: Visit) => Promise<HTMLElement>} */
async function open({ path: [id], query, remember, signal }) {
  const [top, count, plots] = [group(), group(), html("div", { class: "plots" })];
  const search = html("input", { type: "search", value: query.get("plot") });
  const finder = group(field("Plot the constants whose names contain", search), count);
  /** @type {ReturnType<typeof createChart>[]} */
  const charts = [];
  let title = "";

  /** @param {Tuning} tuning */
  function showPlots(tuning) {
    const wanted = search.value.trim().toLowerCase();
    const found = tuning.details.flatMap(({ name }, place) =>
      name.toLowerCase().includes(wanted) ? [place] : [],
    );
    const shown = found.slice(0, MOST_PLOTS);
    finder.hidden = tuning.details.length <= MOST_PLOTS;
    patch(count, note(`${shown.length} of ${counted(found.length, "such constant")} are plotted.`));
    if (charts.length !== shown.length) {
      charts.splice(0, charts.length, ...shown.map(() => createChart()));
      plots.replaceChildren(...charts.map((chart) => chart.element));
    }
    for (const [at, chart] of charts.entries()) chart.show(pathOf(tuning, shown[at]));
  }

  /** @param {Tuning} tuning */
  function show(tuning) {
    title = tuning.name;
    patch(
      top,
      describeRun(tuning.run),
      headline(tuning),
      warnings(tuning.warnings),
      section("Values", valuesTable(tuning.details)),
      section("To confirm them against the start", verbatim("The command", tuning.confirm)),
    );
    showPlots(tuning);
    search.oninput = () => {
      remember({ plot: search.value });
      showPlots(tuning);
    };
  }
  await watch(`tunings/${id}`, signal, show);
  return sheet({ title, back: backLink(["journals"], "Journals") }, top, finder, plots);
}

/** @type {Screen} */
export const tunings = { name: "tunings", under: "journals", open };
