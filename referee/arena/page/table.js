// A game on the screen, live or stored: the board, the seats, the plot and the moves.

/** @import {Status, Story} from "./api.js" */
import { PERSON } from "./api.js";
import { html, token } from "./dom.js";
import { createHistory } from "./history.js";
import { createPlot } from "./plot.js";
import { playerName, saying, verdict } from "./words.js";

/**
 * What a board is to show.
 * @template Frame
 * @typedef {object} Scene
 * @property {Frame} frame as the game's adapter made it
 * @property {string[]} legal the moves that a person may make now
 * @property {string | null} hint
 * @property {number | null} mover the seat to act, at the end of a live game
 * @property {boolean} advanced whether this is one move on from the last scene
 * @property {string[]} names the players, by seat
 * @property {number | null} person the seat of a live game's first person
 * @property {boolean} latest whether this is the last step
 * @property {boolean} awaitsDeal whether the next hand waits for the person
 */

/** @typedef {{play(move: string): void, deal(): void}} Actions */

/**
 * What `views/NAME.js` exports as `view`.
 * @template [Frame=unknown]
 * @typedef {{
 *   tab?: string,
 *   sides?: string[],
 *   tokens: string[],
 *   create(board: HTMLElement, actions: Actions): (scene: Scene<Frame>) => void,
 *   counts?(frame: Frame): string[],
 *   remark?(frame: Frame, names: string[]): string,
 *   lead?(frame: Frame): number,
 * }} View
 */

/** @type {(view: View, seat: number) => {element: HTMLElement, show(name: string, says: string, count: string): void}} */
function createSeat(view, seat) {
  const [label, words, number] = [html("b"), html("span"), html("span", { class: "count" })];
  const side = view.sides && html("span", { class: "caption" }, view.sides[seat]);
  const who = html("div", { class: "who" }, label, side);
  const bubble = html("div", { class: "bubble" }, words);
  return {
    element: html("div", { class: "seat panel" }, token(view.tokens[seat]), who, bubble, number),
    show(name, says, count) {
      [label.textContent, words.textContent, number.textContent] = [name, says, count];
      [bubble.title, bubble.hidden] = [says, !says];
      if (side) side.hidden = side.textContent === name;
    },
  };
}

/**
 * The seats' names, told apart where they are the same.
 * @type {(view: View, seats: string[]) => string[]}
 */
function nameSeats(view, seats) {
  if (seats[0] !== seats[1]) return seats.map(playerName);
  if (seats[0] === PERSON && view.sides) return view.sides;
  return seats.map((name, seat) => `${playerName(name)} ${seat + 1}`);
}

/** @type {(story: Story & Partial<Status>, names: string[], shown: number) => string} */
function stateOfPlay({ steps, seats, ending, to_act, ...status }, names, shown) {
  if (shown < steps.length - 1) return `Move ${shown} of ${steps.length - 1}`;
  if (ending) return verdict(ending, names);
  if (status.awaits_deal) return "The hand is over";
  const seat = to_act ?? 0;
  if (seats[seat] !== PERSON) return status.paused ? "Paused" : `${names[seat]} is thinking…`;
  const turn = names[seat] === "You" ? "Your move" : `${names[seat]} to move`;
  return status.hint ? `${turn}: try ${status.hint}` : turn;
}

/**
 * Lets the arrow keys, Home and End step through the game, unless a control wants them.
 * @type {(signal: AbortSignal, step: (moves: number) => void) => void}
 */
function stepByKeys(signal, step) {
  /** @type {Record<string, number>} */
  const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, key } = event;
    const typing = target instanceof Element && target.closest("input, select, dialog");
    if (!KEYS[key] || typing || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    step(KEYS[key]);
  };
  addEventListener("keydown", onKey, { signal });
}

/**
 * @param {View} view
 * @param {{top: HTMLElement, actions: Actions, signal: AbortSignal}} surroundings
 */
export function createTable(view, { top, actions, signal }) {
  /** @type {(Story & Partial<Status>) | undefined} */
  let story;
  let shown = 0;
  const board = html("div", { class: "board" });
  const showBoard = view.create(board, actions);
  const seats = [0, 1].map((seat) => createSeat(view, seat));
  const status = html("p", { class: "status", role: "status" });
  const controls = html("div", { class: "row" });
  const plot = createPlot(view, seek);
  const history = createHistory(view.tokens, seek);
  stepByKeys(signal, (moves) => seek(shown + moves));

  /** @param {number} wanted */
  function seek(wanted) {
    if (!story) return;
    const { steps, ending, to_act: toAct } = story;
    const before = shown;
    shown = Math.max(0, Math.min(steps.length - 1, wanted));
    const [latest, { frame }] = [shown === steps.length - 1, steps[shown]];
    const names = nameSeats(view, story.seats);
    const mover = latest && !story.awaits_deal ? (toAct ?? null) : null;
    const choosing = mover !== null && story.seats[mover] === PERSON;
    const person = toAct === undefined ? -1 : story.seats.indexOf(PERSON);
    showBoard({
      frame,
      names,
      mover,
      latest,
      legal: choosing ? (story.legal ?? []) : [],
      hint: choosing ? (story.hint ?? null) : null,
      advanced: shown === before + 1,
      person: person < 0 ? null : person,
      awaitsDeal: latest && Boolean(story.awaits_deal),
    });
    seats.forEach(({ element, show }, seat) => {
      const last = steps.findLast((step, index) => index <= shown && step.seat === seat);
      show(names[seat], last ? saying(last) : "", view.counts?.(frame)[seat] ?? "");
      element.classList.toggle("acting", seat === mover);
      element.classList.toggle("winner", latest && ending?.winner === seat);
    });
    const remark = latest && ending ? "" : view.remark?.(frame, names);
    const text = [remark, stateOfPlay(story, names, shown)].filter(Boolean).join(". ");
    if (status.textContent !== text) status.textContent = text;
    plot.show(steps, shown, names);
    history.show(steps, shown, !latest || Boolean(ending));
  }

  const element = html(
    "div",
    { class: "table" },
    top,
    html("div", { class: "stage" }, board),
    html("div", { class: "seats" }, ...seats.map((seat) => seat.element)),
    html("div", { class: "bar row" }, status, controls),
    plot.element,
    history.element,
  );
  return {
    element,
    controls,
    seek,
    /**
     * Shows the last step, unless the person is looking at an earlier one.
     * @param {Story & Partial<Status>} next
     */
    show(next) {
      const following = !story || shown === story.steps.length - 1;
      story = next;
      seek(following ? Infinity : shown);
    },
  };
}
