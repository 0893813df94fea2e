// One journal: its report and its games, kept up to date while it grows.

/** @import {Report} from "./report.js" */
/** @import {Visit} from "./screens.js" */
/** @import {Entry} from "./stored-game.js" */
/** @import {Trend} from "./trend.js" */
import { addressOf } from "./address.js";
import { createChart } from "./chart.js";
import { button, field, html } from "./dom.js";
import { patch, watch } from "./refresh.js";
import { conduct, outcome } from "./report.js";
import { backLink, group, note, sheet, warnings } from "./sheet.js";
import { gameList } from "./stored-game.js";
import { drawTrend } from "./trend.js";
import { counted, plain } from "./words.js";

/** @typedef {{name: string, report: Report, trend: Trend, counts: Record<string, number>, games: Entry[]}} Overview */

const ROWS_AT_ONCE = 100;
const ALL = "all";

/** @type {(overview: Overview) => HTMLElement[]} */
function filterOptions({ report, counts }) {
  const filters = [
    [ALL, "All games"],
    ["draws", "Draws"],
    ["forfeits", "Forfeits"],
    ...report.players.map((name, place) => [`lost-${place}`, `Lost by ${name}`]),
    ...(report.game === null ? [["void", "Not scored"]] : []),
  ];
  return filters.map(([value, label]) =>
    html("option", { value }, `${label} (${plain(counts[value])})`),
  );
}

/** @type {(report: Report, visit: Visit) => string} */
function describeRun({ game, seats, games, seed }, visit) {
  const external = `An external referee, ${counted(seats, "seat")}`;
  const title = game === null ? external : (visit.games.get(game)?.kind.title ?? game);
  return `${title}: ${counted(games, "game")}, seed ${seed}`;
}

/** @type {(visit: Visit, id: string) => Promise<HTMLElement>} */
export async function journalScreen(visit, id) {
  let filter = visit.query.get("show") ?? ALL;
  let rows = Math.max(Number.parseInt(visit.query.get("rows") ?? "", 10) || 0, ROWS_AT_ONCE);
  let title = "";
  const [about, cautions, results, players, list] = Array.from({ length: 5 }, () => group());
  const [chart, menu] = [createChart(), html("select")];
  const more = button("Show more", () => choose(filter, rows + ROWS_AT_ONCE));
  menu.onchange = () => choose(menu.value, ROWS_AT_ONCE);
  /** @type {(game: number) => string} */
  const href = (game) => addressOf(["journals", id, game]);

  /** @param {Overview} overview */
  function show(overview) {
    const { report, games } = overview;
    const drawing = drawTrend(report, overview.trend);
    title = overview.name;
    patch(about, note(describeRun(report, visit)));
    patch(cautions, warnings(report.warnings));
    patch(results, ...outcome(report, href));
    chart.element.hidden = drawing.series.every(({ points }) => points.length === 0);
    chart.show(drawing);
    patch(players, conduct(report));
    patch(menu, ...filterOptions(overview));
    if (document.activeElement !== menu) menu.value = filter;
    patch(list, games.length > 0 ? gameList(games, report.players, href) : note("None so far."));
    more.hidden = games.length >= overview.counts[filter];
  }

  /** @type {(wanted: string, count: number) => void} */
  function choose(wanted, count) {
    [filter, rows] = [wanted, count];
    visit.remember({
      show: filter === ALL ? null : filter,
      rows: rows > ROWS_AT_ONCE ? rows : null,
    });
    refresh();
  }

  const route = () => `journals/${id}/overview/${encodeURIComponent(filter)}/${rows}`;
  const refresh = await watch(route, visit.signal, show);
  return sheet(
    { title, back: backLink(["journals"], "Journals") },
    about,
    cautions,
    results,
    chart.element,
    players,
    html("div", { class: "row" }, field("Show", menu)),
    list,
    more,
  );
}
