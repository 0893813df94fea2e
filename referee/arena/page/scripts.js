// The JavaScript AIs that this tab has been given: adding them, and playing their seats.

/** @import {LiveStory} from "./api.js" */
/** @import {Code, Sandbox} from "./sandbox.js" */
import { SCRIPT } from "./api.js";
import { button, causeOf, field, html, notify } from "./dom.js";
import { openSandbox } from "./sandbox.js";

const LONGEST_NAME = 60;
const LONGEST_REASON = 300;

/**
 * Code by the name of its seat.
 * @type {Map<string, Code>}
 */
const scripts = new Map(JSON.parse(sessionStorage.getItem("scripts") ?? "[]"));

export const scriptSeats = () => [...scripts.keys()];

/**
 * Tries the code, keeps it unless it is there already, and gives the name of its seat.
 * @type {(name: string, code: Code) => Promise<string>}
 */
async function addScript(name, code) {
  (await openSandbox(code)).close();
  for (const [seat, { source, url }] of scripts) {
    if (source !== code.source || url !== code.url) continue;
    notify(`That AI is here already, as ${seat.slice(SCRIPT.length)}.`);
    return seat;
  }
  const plain = SCRIPT + name.slice(0, LONGEST_NAME).toWellFormed();
  let seat = plain;
  for (let copy = 2; scripts.has(seat); copy += 1) seat = `${plain} (${copy})`;
  scripts.set(seat, code);
  try {
    sessionStorage.setItem("scripts", JSON.stringify([...scripts]));
  } catch {
    notify("This AI is too large to keep: add it again after a reload.");
  }
  return seat;
}

/** @type {(address: string) => Promise<string>} */
async function addFromAddress(address) {
  const url = new URL(address);
  if (!/^https?:$/.test(url.protocol)) throw new Error("the address must be http or https");
  const name = url.pathname.split("/").pop() || url.host;
  // A site that lets no other page read the file may still let it be run.
  const response = await fetch(url, { credentials: "omit" }).catch(() => null);
  if (!response) return addScript(name, { url: url.href });
  if (!response.ok) throw new Error(`the address answers with status ${response.status}`);
  return addScript(name, { source: await response.text() });
}

/** @param {(seat: string) => void} added */
export function askForScript(added) {
  const file = html("input", { type: "file", accept: ".js,text/javascript" });
  const address = html("input", { type: "url", placeholder: "https://…/my-ai.js", required: true });
  const problem = html("p", { class: "bad", role: "alert" });
  const about = "A file written for othello-js plays unchanged, in a sandbox inside this tab.";
  const load = html("button", { class: "button primary" }, "Load");
  const cancel = button("Cancel", () => dialog.close());
  const form = html(
    "form",
    {},
    html("h2", {}, "Add a JavaScript AI"),
    html("p", { class: "faint" }, about),
    field("From a file", file),
    field("From an address", address),
    problem,
    html("div", { class: "row" }, load, cancel),
  );
  const dialog = html("dialog", { class: "panel" }, form);

  /** @param {Promise<string>} adding */
  async function finish(adding) {
    try {
      added(await adding);
      dialog.close();
    } catch (error) {
      [problem.textContent, file.value] = [`It does not load: ${causeOf(error)}`, ""];
    }
  }
  file.onchange = () => {
    const [chosen] = file.files ?? [];
    if (chosen) finish(chosen.text().then((source) => addScript(chosen.name, { source })));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    finish(addFromAddress(address.value));
  };
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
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
  signal.addEventListener("abort", () => {
    for (const opening of sandboxes) opening?.then(({ close }) => close()).catch(() => {});
  });
  return async ({ seats, steps, legal, to_act: seat }) => {
    const step = steps[steps.length - 1];
    const due = seat !== null && legal.length > 0 && seats[seat].startsWith(SCRIPT);
    if (due && question === step) return;
    question = due && step;
    if (!due) return;
    try {
      const code = scripts.get(seats[seat]);
      if (!code) throw new Error("this tab does not have its code");
      sandboxes[seat] ??= openSandbox(code);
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
