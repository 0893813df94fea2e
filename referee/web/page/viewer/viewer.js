// A contest's own viewer, with what each bot read, replied and logged in the turn that it shows.
// The contest's scripts are a stranger's, so they run in a frame that has no origin.

/** @import {Cue, Loaded, Notice} from "./messages.js" */
import { addStyles, button, enable, field, html } from "../dom.js";
import { note, section, verbatim } from "../sheet.js";

/** @typedef {{seat: number, input: string, reply: string | null, ms: number, stderr: string}} Turn */
/** @typedef {{view: string[], said: string[], turns: Turn[]}} Frame */
/** @typedef {{files: string, frames: Frame[], error?: undefined} | {error: string, frames?: undefined}} Viewing */

const SPEEDS = [0.5, 1, 2, 5, 10];
const MOST_ERRORS = 5;

addStyles(`
  .sheet:has(.viewer) { max-width: none; }
  .viewer { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 2fr); gap: 0.9rem; }
  .viewer > * { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 0.6rem; }
  .viewer iframe { width: 100%; aspect-ratio: 16 / 9; border: 0; border-radius: 0.5rem; background: #000; }
  .viewer input[type="range"] { flex: 1; }
  .viewer aside { height: 0; min-height: 100%; overflow-y: auto; }
  .sheet .viewer pre { max-height: 12rem; }
  @media (width < 60rem) {
    .viewer { grid-template-columns: minmax(0, 1fr); }
    .viewer aside { height: auto; min-height: 0; }
  }
`);

/** @type {(turn: Turn, name: string, colour?: string) => HTMLElement} */
function turnPanel({ input, reply, ms, stderr }, name, colour) {
  const panel = section(
    `${name} · ${ms.toFixed(1)} ms`,
    reply === null ? html("p", { class: "bad" }, "No reply") : verbatim(`Reply of ${name}`, reply),
    stderr.trim() && field("Stderr", verbatim(`Stderr of ${name}`, stderr.trimEnd())),
    html(
      "details",
      {},
      html("summary", { class: "faint" }, "Input"),
      verbatim(`Input of ${name}`, input),
    ),
  );
  if (colour && CSS.supports("color", colour)) panel.style.borderLeftColor = colour;
  return panel;
}

/** @type {(label: string, choices: string[], chosen: number, choose: (place: number) => void) => HTMLElement} */
function chooser(label, choices, chosen, choose) {
  const select = html("select", {}, ...choices.map((choice) => html("option", {}, String(choice))));
  select.selectedIndex = chosen;
  select.onchange = () => choose(select.selectedIndex);
  return field(String(label), select);
}

/**
 * The buttons and the clock. `draw` is called whenever the moment to show changes.
 * @type {(durations: number[], signal: AbortSignal, draw: (cue: Cue) => void) => HTMLElement}
 */
function playback(durations, signal, draw) {
  const last = durations.length - 1;
  let [frame, progress, speed, playing, request] = [0, 1, 1, false, 0];
  const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Turn" });
  const counter = html("span", { class: "faint" });
  const play = button("Play", () => (playing ? go(frame) : run()));
  const back = button("Back", () => go(frame - 1));
  const forward = button("Forward", () => go(frame + 1));

  function show() {
    slider.valueAsNumber = frame;
    counter.textContent = `Turn ${frame} of ${last}`;
    play.textContent = playing ? "Pause" : "Play";
    enable(back, frame > 0);
    enable(forward, frame < last);
    draw({ frame, progress, speed: playing ? speed : 0 });
  }

  /** @param {number} wanted */
  function go(wanted) {
    cancelAnimationFrame(request);
    [frame, progress, playing] = [wanted, 1, false];
    show();
  }

  function run() {
    if (frame === last) frame = 0;
    playing = true;
    let before = performance.now();
    request = requestAnimationFrame(function tick(now) {
      progress += (Math.max(0, now - before) * speed) / (durations[frame] || 1);
      before = now;
      if (progress >= 1 && frame === last) return go(last);
      if (progress >= 1) [frame, progress] = [frame + 1, 0];
      show();
      if (!signal.aborted) request = requestAnimationFrame(tick);
    });
  }

  slider.oninput = () => go(slider.valueAsNumber);
  const speeds = SPEEDS.map((each) => `${each}×`);
  const pace = chooser("Speed", speeds, SPEEDS.indexOf(speed), (place) => {
    speed = SPEEDS[place];
  });
  show();
  return html("div", { class: "row" }, play, back, forward, slider, counter, pace);
}

/** @type {(viewing: Viewing, names: string[], signal: AbortSignal) => HTMLElement} */
export function contestViewer(viewing, names, signal) {
  if (viewing.error !== undefined) return section("Viewer", note(viewing.error));
  const { files, frames } = viewing;
  const stage = html("iframe", {
    src: `${files}plyground.html`,
    sandbox: "allow-scripts",
    title: "The contest's viewer",
  });
  const [controls, switches, errors] = [html("div"), html("div", { class: "row" }), html("div")];
  const turns = html("aside", { tabindex: 0, "aria-label": "This turn" });
  const { port1: port, port2: framesPort } = new MessageChannel();
  /** @type {string[]} */
  let colours = [];
  /** @type {Cue | undefined} */
  let shown;

  /** @param {Cue} cue */
  function draw(cue) {
    port.postMessage(cue);
    if (cue.frame !== shown?.frame) {
      const { said, turns: played } = frames[cue.frame];
      turns.replaceChildren(
        ...played.map((turn) => turnPanel(turn, names[turn.seat], colours[turn.seat])),
        ...(said.length ? [section("The referee", verbatim("The referee", said.join("\n")))] : []),
      );
      if (!turns.hasChildNodes()) turns.append(note("No bot acted in this turn."));
    }
    shown = cue;
  }

  /** @param {Loaded} loaded */
  function begin({ durations, options, ...loaded }) {
    colours = loaded.colours;
    const lengths = frames.map((_, frame) => Number(durations[frame]) || 0);
    controls.replaceChildren(playback(lengths, signal, draw));
    const choosers = options.map(({ title, choices, chosen }, option) =>
      chooser(title, choices, chosen, (place) =>
        port.postMessage({ ...shown, choice: { option, place } }),
      ),
    );
    switches.replaceChildren(...choosers);
  }

  port.onmessage = (/** @type {MessageEvent<Notice>} */ { data: { ready, error, failed } }) => {
    if (error && errors.childElementCount < MOST_ERRORS)
      errors.append(html("p", { class: "bad" }, `The contest's viewer says: ${error}`));
    // The turns can be read even if the viewer draws nothing.
    if (ready || failed) begin(ready ?? { colours: [], durations: [], options: [] });
  };
  const setup = { names, views: frames.map(({ view }) => view) };
  stage.addEventListener("load", () => stage.contentWindow?.postMessage(setup, "*", [framesPort]), {
    once: true,
  });
  signal.addEventListener("abort", () => port.close());
  return html(
    "div",
    { class: "viewer" },
    html("div", {}, stage, controls, switches, errors),
    turns,
  );
}
