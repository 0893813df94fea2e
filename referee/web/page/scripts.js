// The JavaScript AIs that this tab has been given: keeping them, and playing their seats.

/** @import {LiveStory} from "./api.js" */
/** @import {Code, Sandbox} from "./sandbox.js" */
import { SCRIPT } from "./api.js";
import { causeOf } from "./dom.js";
import { complain } from "./notices.js";
import { openSandbox } from "./sandbox.js";

const LONGEST_NAME = 60;
const LONGEST_REASON = 300;

/**
 * Code by the name of its seat.
 * @type {Map<string, Code>}
 */
const scripts = new Map(JSON.parse(sessionStorage.getItem("scripts") ?? "[]"));

export const scriptSeats = () => [...scripts.keys()];

function store() {
  try {
    sessionStorage.setItem("scripts", JSON.stringify([...scripts]));
  } catch {
    complain("This AI is too large to keep: add it again after a reload.");
  }
}

/**
 * Keeps the code unless it is there already, and gives the name of its seat.
 * @type {(name: string, code: Code) => string}
 */
export function addScript(name, code) {
  for (const [seat, { source, url }] of scripts) {
    if (source === code.source && url === code.url) return seat;
  }
  const plain = SCRIPT + name.slice(0, LONGEST_NAME).toWellFormed();
  let seat = plain;
  for (let copy = 2; scripts.has(seat); copy += 1) seat = `${plain} (${copy})`;
  scripts.set(seat, code);
  store();
  return seat;
}

/** @param {string} seat */
export function removeScript(seat) {
  scripts.delete(seat);
  store();
}

/**
 * Gives the function that moves for a script whenever an update says that one is due.
 * @type {(send: (command: object) => void, signal: AbortSignal) => (story: LiveStory) => Promise<void>}
 */
export function createScriptPlayer(send, signal) {
  /** @type {Promise<Sandbox>[]} */
  const sandboxes = [];
  /**
   * The step that a script is to answer, if one is.
   * @type {unknown}
   */
  let question;
  // An AI that is removed plays its game to the end.
  const seated = new Map(scripts);
  return async ({ seats, steps, legal, to_act: seat }) => {
    const step = steps[steps.length - 1];
    const due = seat !== null && legal.length > 0 && seats[seat].startsWith(SCRIPT);
    if (due && question === step) return;
    question = due && step;
    if (!due) return;
    try {
      const code = seated.get(seats[seat]);
      if (!code) throw new Error("this tab does not have its code");
      sandboxes[seat] ??= openSandbox(code, signal);
      const { cells } = /** @type {{cells: string}} */ (step.frame);
      const name = await (await sandboxes[seat]).choose(cells, seat);
      if (!legal.includes(name)) throw new Error("its move is not legal");
      if (question === step) send({ type: "move", name, after: steps.length });
    } catch (error) {
      const reason = `failed: ${causeOf(error)}`.slice(0, LONGEST_REASON).toWellFormed();
      if (question === step) send({ type: "forfeit", reason });
    }
  };
}
