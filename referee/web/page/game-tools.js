// What stands above any game: its rules, and what can be done with its moves.

/** @import {GameRecord} from "./api.js" */
/** @import {Game} from "./screens.js" */
import { button, enable, html, openDialog } from "./dom.js";
import { copy } from "./notices.js";
import { reviewAddress } from "./review-address.js";
import { nameSeats } from "./seats.js";

/**
 * The moves, after the board if the game began at one.
 * @type {(record: Pick<GameRecord, "steps">) => string[]}
 */
export const movesOf = ({ steps }) => steps.flatMap(({ board, move }) => board ?? move ?? []);

/** @type {(game: Game, record: GameRecord) => string} */
const reviewOf = ({ kind, view }, record) =>
  reviewAddress(kind.name, {
    moves: movesOf(record).join(","),
    names: nameSeats(view, record.seats),
    winner: record.ending?.winner ?? null,
    cause: record.ending?.forfeit ?? null,
    opening: record.steps.filter((step) => step.opening).length,
  });

/** @param {Game} game */
function showRules({ kind, view }) {
  const close = button("Close", () => dialog.close(), { class: "button primary" });
  const dialog = openDialog(kind.title, ...view.rules(), html("div", { class: "row" }, close));
}

/** @type {(moves: () => string[]) => HTMLElement} */
export const copyButton = (moves) =>
  button("Copy moves", () => copy(moves().join(" "), "The moves are copied."));

/** @type {(game: Game) => {parts: HTMLElement[], show(record: GameRecord): void}} */
export function createGameTools(game) {
  /** @type {string[]} */
  let moves = [];
  const rules = button("Rules", () => showRules(game));
  const copier = copyButton(() => moves);
  const review = html("a", { class: "button", hidden: true }, "Review");
  return {
    parts: game.kind.hands === null ? [rules, copier, review] : [rules],
    show(record) {
      moves = movesOf(record);
      enable(copier, moves.length > 0);
      review.hidden = !record.ending || moves.length === 0;
      review.href = reviewOf(game, record);
    },
  };
}
