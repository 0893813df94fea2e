// The JavaScript AIs that this tab has been given: keeping them, and playing their seats.

/** @import {Command, LiveRecord} from "./api.js" */
/** @import {Code, Sandbox} from "./sandbox.js" */
import { SCRIPT } from "./api.js";
import { causeOf } from "./dom.js";
import { showError } from "./notices.js";
import { openSandbox } from "./sandbox.js";
import { playerName } from "./words.js";

const LONGEST_NAME = 60;
const LONGEST_REASON = 300;

/**
 * Code by the name of its seat. One that is `removed` is kept for a game that it may be in.
 * @type {Map<string, Code & {removed?: boolean}>}
 */
const scripts = new Map(JSON.parse(sessionStorage.getItem("scripts") ?? "[]"));

export const scriptSeats = () => [...scripts.keys()].filter((seat) => !scripts.get(seat)?.removed);

function store() {
  try {
    sessionStorage.setItem("scripts", JSON.stringify([...scripts]));
  } catch {
    showError("This AI is too large to keep: add it again after a reload.");
  }
}

/**
 * Keeps the code unless it is there already, and gives the name of its seat.
 * @type {(name: string, code: Code) => string}
 */
export function addScript(name, code) {
  /** @type {(kept?: Code) => boolean} */
  const isSame = (kept) => kept?.source === code.source && kept?.url === code.url;
  const plain = SCRIPT + name.slice(0, LONGEST_NAME).toWellFormed();
  let seat = [...scripts.keys()].find((each) => isSame(scripts.get(each))) ?? plain;
  for (let copy = 2; !isSame(scripts.get(seat) ?? code); copy += 1) seat = `${plain} (${copy})`;
  scripts.set(seat, code);
  store();
  return seat;
}

/** @param {string} seat */
export function removeScript(seat) {
  const code = scripts.get(seat);
  if (code) scripts.set(seat, { ...code, removed: true });
  store();
}

/** For when a new game has replaced the one that they may have been in. */
export function forgetRemovedScripts() {
  for (const [seat, { removed }] of scripts) if (removed) scripts.delete(seat);
  store();
}

/**
 * Gives the function that moves for a script whenever an update says that one is due.
 * @type {(send: (command: Command) => void, signal: AbortSignal) => (record: LiveRecord) => Promise<void>}
 */
export function createScriptPlayer(send, signal) {
  /**
   * By seat. A sandbox is here only between a good answer and the next question, so one that
   * hangs or fails is never asked again.
   * @type {(Sandbox | undefined)[]}
   */
  const idle = [];
  /**
   * The step that a script is to answer, if one is.
   * @type {unknown}
   */
  let question;
  /** @type {Sandbox | undefined} */
  let thinking;
  return async ({ seats, steps, legal, to_act: seat }) => {
    const step = steps[steps.length - 1];
    const due = seat !== null && legal.length > 0 && seats[seat].startsWith(SCRIPT);
    if (due && question === step) return;
    question = due && step;
    thinking?.close();
    if (!due) return;
    const code = scripts.get(seats[seat]);
    if (!code) return showError(`This tab has lost ${playerName(seats[seat])}. Press New game.`);
    const sandbox = idle[seat] ?? openSandbox(code, signal);
    [thinking, idle[seat]] = [sandbox, undefined];
    try {
      const name = await sandbox.choose(/** @type {{cells: string}} */ (step.frame).cells, seat);
      if (!legal.includes(name)) throw new Error("its move is not legal");
      if (question !== step) return;
      [thinking, idle[seat]] = [undefined, sandbox];
      send({ type: "move", name, after: steps.length });
    } catch (error) {
      const reason = `failed: ${causeOf(error)}`.slice(0, LONGEST_REASON).toWellFormed();
      if (question === step) send({ type: "forfeit", reason });
    }
  };
}
