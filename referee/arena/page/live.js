// The page of a live game. The tab remembers its game of each kind, and so survives a reload.

/** @import {Kind, LiveStory} from "./api.js" */
/** @import {NewGame} from "./setup.js" */
/** @import {View} from "./table.js" */
import { call, follow, PERSON } from "./api.js";
import { button, enable, html, notify } from "./dom.js";
import { createScriptPlayer } from "./scripts.js";
import { createSetup } from "./setup.js";
import { createTable } from "./table.js";

/** The pauses between moves, from the slowest speed to the fastest. */
const PACES_MS = [3000, 1500, 600, 250, 80, 0];

/** @typedef {{parts: HTMLElement[], show(story: LiveStory): void}} Controls */

/** @type {(send: (command: object) => void) => Controls} */
function playersControls(send) {
  const undo = button("Undo", () => send({ type: "undo" }));
  const hint = button("Hint", () => send({ type: "hint" }));
  return {
    parts: [undo, hint],
    show(story) {
      enable(undo, story.can_undo);
      enable(hint, story.legal.length > 0 && story.seats[story.to_act ?? 0] === PERSON);
    },
  };
}

/** @type {(send: (command: object) => void) => Controls} */
function watchersControls(send) {
  let paused = false;
  const pause = button("Pause", () => send({ type: "pause", paused: !paused }));
  const step = button("One move", () => send({ type: "step" }));
  const speed = html("input", { type: "range", min: 0, max: PACES_MS.length - 1 });
  speed.oninput = () => send({ type: "pace", ms: PACES_MS[speed.valueAsNumber] });
  return {
    parts: [pause, step, html("label", { class: "row faint" }, "Speed", speed)],
    show(story) {
      paused = story.paused;
      pause.textContent = paused ? "Resume" : "Pause";
      enable(pause, !story.ending);
      enable(step, paused && !story.ending);
      if (document.activeElement === speed) return;
      speed.valueAsNumber = PACES_MS.findIndex((ms) => ms <= story.pace_ms);
    },
  };
}

/** @type {(main: HTMLElement, kind: Kind, view: View, signal: AbortSignal) => Promise<void>} */
export async function showLiveGame(main, kind, view, signal) {
  const key = `game:${kind.name}`;
  const setup = createSetup(kind, view, (wanted) => start(wanted).catch(notify));
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());

  /** @param {NewGame} wanted */
  async function start(wanted) {
    /** @type {{id: string}} */
    const { id } = await call("games", { method: "POST", body: JSON.stringify(wanted) });
    const old = sessionStorage.getItem(key);
    sessionStorage.setItem(key, id);
    join(id, wanted.seats);
    // The server may have forgotten it already.
    if (old) call(`games/${old}`, { method: "DELETE" }).catch(() => {});
  }

  /** @type {(id: string, seats: string[]) => void} */
  function join(id, seats) {
    if (signal.aborted) return;
    current.abort();
    current = new AbortController();
    let after = 0;
    // The form moves to the new table, which would cost it the focus.
    const focused = document.activeElement;
    const send = follow(id, current.signal, {
      update(story) {
        after = story.steps.length;
        table.show(story);
        controls?.show(story);
        playScripts(story);
      },
      trouble: notify,
      gone: () => notify("The server no longer has this game. Start a new one."),
    });
    const table = createTable(view, {
      top: setup.element,
      actions: {
        play: (name) => send({ type: "move", name, after }),
        deal: () => send({ type: "step" }),
      },
      signal: current.signal,
    });
    const forPerson = kind.hands === null ? playersControls(send) : null;
    const controls = seats.includes(PERSON) ? forPerson : watchersControls(send);
    const playScripts = createScriptPlayer(send, current.signal);
    table.controls.append(...(controls?.parts ?? []));
    setup.select(seats);
    main.replaceChildren(table.element);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  const id = sessionStorage.getItem(key);
  /** @type {LiveStory | null} */
  const known = id ? await call(`games/${id}`).catch(() => null) : null;
  if (id && known) join(id, known.seats);
  else await start(setup.wanted());
}
