// The screen of one reviewed game: its marks, its evaluation, and the better move on the board.

/** @import {Step, GameRecord} from "./api.js" */
/** @import {Plot} from "./plot.js" */
/** @import {Judged, Review} from "./review-panel.js" */
/** @import {Visit} from "./screens.js" */
/** @import {View} from "./table.js" */
import { addressOf, placeAt } from "./address.js";
import { call } from "./api.js";
import { createChart } from "./chart.js";
import { html } from "./dom.js";
import { copyButton, movesOf } from "./game-tools.js";
import { showError } from "./notices.js";
import { subjectIn } from "./review-address.js";
import { amount, createPanel, describeTotal } from "./review-panel.js";
import { nameSeats } from "./seats.js";
import { backLink } from "./sheet.js";
import { createTable } from "./table.js";
import { capitalised, signed } from "./words.js";

/** @typedef {Omit<GameRecord, "seats"> & {review: Review}} Reviewed */

const MARKS = {
  mistake: { sign: "?", tone: "doubtful", colour: "#e8d27a" },
  blunder: { sign: "??", tone: "bad", colour: "#ff6b6b" },
};
const LINE_COLOUR = "#5fd0df";

/** @type {(judged: Judged | undefined) => Step["note"]} */
function noteOn(judged) {
  if (!judged?.mark) return undefined;
  const { sign, tone } = MARKS[judged.mark];
  const text = `${sign} -${amount(judged.loss, judged.exact)}`;
  return { text, tone, title: `A ${judged.mark}: ${judged.best} was better` };
}

/** @type {(record: Reviewed) => Step[]} */
const annotated = ({ steps, review: { moves, next } }) =>
  steps.map((step, number) => ({
    ...step,
    note: noteOn(moves[number - 1]),
    suggestion: (moves[number] ?? next)?.best,
  }));

/** @type {(seat: number, value: number) => number} */
const forFirstSeat = (seat, value) => (seat === 0 ? value : -value);

/** @type {(review: () => Review) => (view: View, seek: (number: number) => void) => Plot} */
const evaluationPlot = (review) => (view, seek) => {
  const chart = createChart((ply) => seek(Math.max(0, Math.round(ply) - 1)));
  /** @type {(judged: Judged) => number} */
  const height = ({ seat, after }) => forFirstSeat(seat, after);
  return {
    element: chart.element,
    show(steps, shown) {
      const { moves, unit } = review();
      chart.element.hidden = moves.length === 0;
      if (moves.length === 0) return;
      const start = [0, forFirstSeat(moves[0].seat, moves[0].before)];
      const points = [start, ...moves.map((judged) => [judged.ply, height(judged)])];
      const top = Math.ceil(Math.max(1, ...points.map(([, value]) => Math.abs(value))));
      chart.show({
        title: `${capitalised(unit)} for ${view.sides?.[0]}, with best play`,
        series: [{ label: "", points, filled: true, colour: LINE_COLOUR }],
        x: [0, steps.length - 1],
        y: [-top, top],
        ticks: [top, 0, -top],
        format: signed,
        marks: moves.flatMap((it) =>
          it.mark ? { x: it.ply, y: height(it), colour: MARKS[it.mark].colour } : [],
        ),
        cursor: Math.min(shown + 1, moves.length),
      });
    },
  };
};

/** @type {(visit: Visit) => Promise<HTMLElement>} */
export async function reviewedGame(visit) {
  const [name] = visit.path;
  const game = visit.games.get(name);
  if (!game) throw new Error(`There is no game called ${name}.`);
  const { moves, names, winner, cause, opening } = subjectIn(visit.query);
  const wanted = { game: name, moves: moves.split(",").filter(Boolean), winner, cause, opening };
  /** @type {(quick: boolean) => Promise<Reviewed>} */
  const ask = (quick) => {
    const body = JSON.stringify({ ...wanted, quick });
    return call("reviews", { method: "POST", body, signal: visit.signal });
  };
  let [reviewed, isFull, shown] = [await ask(true), false, 0];

  const seats = names.map((given, seat) => given ?? capitalised(game.kind.seats[seat]));
  // A clock can decide even a game that was played out.
  const stated = winner === null && cause === null ? null : { winner, score: null, forfeit: cause };
  const ending = cause === null ? (reviewed.ending ?? stated) : stated;
  const panel = createPanel(nameSeats(game.view, seats), ending, (number) => table.seek(number));
  const from = placeAt(visit.query.get("from") ?? "#/review").path;
  const title = [backLink(from, "Back"), html("h2", {}, "Review")];
  const tools = [copyButton(() => movesOf(reviewed)), panel.turning];
  const playOn = html("a", { class: "button" }, "Play on");
  const table = createTable(game.view, {
    top: html("div", { class: "top" }, html("div", { class: "field" }, ...title), ...tools),
    visit,
    plot: evaluationPlot(() => reviewed.review),
    says: (seat) => (isFull ? describeTotal(reviewed.review, seat) : "Searching deeper…"),
    looksAhead: true,
    onShown,
  });

  /** @param {number} number */
  function onShown(number) {
    shown = number;
    const played = movesOf({ steps: reviewed.steps.slice(0, number + 1) });
    const seat = (reviewed.review.moves[number] ?? reviewed.review.next)?.seat;
    // The lone comma still offers a game, from the start.
    playOn.href = addressOf([name], { moves: played.join(",") || ",", seat });
    playOn.hidden = seat === undefined;
    panel.show(reviewed.review, number);
  }

  /** Shows the review at hand, and its turning point unless the reader has chosen a move. */
  function show(/** @type {boolean} */ hasChosen) {
    table.show({ ...reviewed, seats, ending, steps: annotated(reviewed) });
    const ply = reviewed.review.turning_point;
    if (ply !== null && !hasChosen) table.seek(ply - 1);
  }

  table.controls.append(panel.mistake, playOn);
  table.extra.append(panel.words);
  const isNamed = visit.query.has("move");
  show(isNamed);
  const first = shown;
  ask(false).then(
    (full) => {
      [reviewed, isFull] = [full, true];
      show(isNamed || shown !== first);
    },
    (error) => visit.signal.aborted || showError(error),
  );
  return table.element;
}
