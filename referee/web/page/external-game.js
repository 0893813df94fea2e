// A game under an external referee. It has no board, so the screen holds all that was said of it.

/** @import {Child} from "./dom.js" */
/** @import {Viewing} from "./viewer/viewer.js" */
import { button, html } from "./dom.js";
import { copy } from "./notices.js";
import { dataTable, logOf, note, openAtEnd, section, sheet, verbatim } from "./sheet.js";
import { contestViewer } from "./viewer/viewer.js";

/**
 * @typedef {{
 *   game: null, name: string, verdict: string, causes: string[], seed: number | null, data: string[],
 *   seats: string[], score_texts: string[], ranks: number[], bot_stderr: string[],
 *   turns: {seat: number, reply?: string, ms: number, stderr?: string}[],
 *   stderr: string, log: string | null, log_text: string | null, whole_log: string | null,
 *   command: string | null, play_again: string, viewer?: Viewing,
 * }} ExternalGame
 */

/** @type {(game: ExternalGame) => HTMLElement} */
function result({ seats, score_texts: scores, ranks, seed, verdict, causes }) {
  const rows = seats.map((name, seat) => [
    name,
    String(seat + 1),
    seat in ranks ? String(ranks[seat] + 1) : "–",
    scores[seat] ?? "–",
  ]);
  return section(
    "Result",
    html("p", {}, html("b", {}, verdict)),
    ...causes.map((cause) => html("p", { class: "warning" }, cause)),
    dataTable("Scores", ["Player", "Seat", "Place", "Score"], rows),
    note(seed === null ? "No seed is stored for this game." : `Seed ${seed}`),
  );
}

/** @type {(game: ExternalGame) => Child} */
function turnTable({ turns, seats }) {
  const rows = turns.map(({ seat, reply, ms, stderr = "" }, place) => [
    `${place + 1} ${seats[seat]} (player ${seat + 1})`,
    ms.toFixed(1),
    reply === undefined ? html("span", { class: "bad" }, "no reply") : html("samp", {}, reply),
    html("samp", { class: "faint" }, stderr.trimEnd()),
  ]);
  const table = dataTable("Turns", ["Turn", "ms", "Reply", "Stderr"], rows);
  table.classList.add("turn-list");
  return rows.length > 0 && section("Turns", openAtEnd(table));
}

/** @type {(title: string, line: string, advice: string) => HTMLElement} */
function command(title, line, advice) {
  const copier = button("Copy", () => copy(line, "The command is copied."), {
    class: "button apart",
  });
  return section(title, verbatim(title, line), html("div", { class: "row" }, note(advice), copier));
}

/** @type {(title: string, text: string) => Child} */
const output = (title, text) => text.trim() && section(title, logOf(title, text.trimEnd()));

/** @type {(game: ExternalGame) => HTMLElement} */
function log({ log: path, log_text: text, whole_log: whole }) {
  if (path === null) return section("Log", note("None was kept. The option --logs DIR keeps one."));
  const unread =
    "The log of an uploaded journal is not read. Name the journal with --journal to see it.";
  if (text === null) return section("Log", note(path), note(unread));
  const shown = logOf("Log", text || "(empty)");
  const more = button("Show the whole log", () => {
    shown.textContent = whole;
    shown.scrollTo(0, 0);
    shown.focus();
    more.remove();
  });
  return section("Log", note(path), shown, whole !== text && html("div", {}, more));
}

/** @type {(game: ExternalGame, head: {title: string, back: HTMLElement}, signal: AbortSignal) => HTMLElement} */
export const externalGame = (game, head, signal) =>
  sheet(
    head,
    game.viewer && contestViewer(game.viewer, game.seats, signal),
    result(game),
    !game.viewer?.frames && turnTable(game),
    command("Play it again", game.play_again, "Run it in the folder where the run began."),
    ...game.bot_stderr.map((text, seat) =>
      output(`Stderr of ${game.seats[seat]}, seat ${seat + 1}`, text),
    ),
    output("The referee's stderr", game.stderr),
    output("Data after the scores", game.data.join("\n")),
    !game.viewer && log(game),
    game.command &&
      command("The referee's command", game.command, "As it was started for this game."),
  );
