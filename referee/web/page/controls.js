// The buttons of a live game: a player's, or a watcher's.

/** @import {Command, Kind} from "./api.js" */
/** @import {ShownRecord} from "./table.js" */
import { PERSON } from "./api.js";
import { button, enable, html } from "./dom.js";

/** The pauses between moves, from the slowest speed to the fastest. */
const PACES_MS = [3000, 1500, 600, 250, 80, 0];

/** @typedef {{parts: HTMLElement[], show(record: ShownRecord): void}} Controls */

/**
 * `act` brings the end of the game into view, and shows that the command is at work.
 * @typedef {{send(command: Command): void, act(command: Command): void}} Commands
 */

/** @type {(commands: Commands) => Controls} */
function playersControls({ act }) {
  const undo = button("Undo", () => act({ type: "undo" }));
  const hint = button("Hint", () => act({ type: "hint" }));
  return {
    parts: [undo, hint],
    show({ can_undo, legal, seats, to_act, trouble }) {
      enable(undo, !trouble && Boolean(can_undo));
      enable(hint, !trouble && Boolean(legal?.length) && seats[to_act ?? 0] === PERSON);
    },
  };
}

/** @type {(commands: Commands) => Controls} */
function watchersControls({ send, act }) {
  let paused = false;
  const pause = button("Pause", () => act({ type: "pause", paused: !paused }));
  const step = button("One move", () => act({ type: "step" }));
  const speed = html("input", { type: "range", min: 0, max: PACES_MS.length - 1 });
  speed.oninput = () => send({ type: "pace", ms: PACES_MS[speed.valueAsNumber] });
  return {
    parts: [pause, step, html("label", { class: "row faint" }, "Speed", speed)],
    show(record) {
      paused = Boolean(record.paused);
      const running = !record.ending && !record.trouble;
      pause.textContent = paused ? "Resume" : "Pause";
      enable(pause, running);
      enable(step, running && paused);
      if (document.activeElement === speed) return;
      speed.valueAsNumber = PACES_MS.findIndex((ms) => ms <= (record.pace_ms ?? 0));
    },
  };
}

/** @type {(kind: Kind, seats: string[], commands: Commands) => Controls} */
export function createControls(kind, seats, commands) {
  if (!seats.includes(PERSON)) return watchersControls(commands);
  return kind.hands === null ? playersControls(commands) : { parts: [], show() {} };
}
