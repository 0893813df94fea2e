// Whether a run goes on, and otherwise when it ended.

/** @import {Child} from "./dom.js" */
import { html } from "./dom.js";
import { note } from "./sheet.js";

/** @typedef {{state: "running" | "finished" | "stopped", last_written: number}} RunState the time is in seconds since 1970 */

/** @type {(run: RunState | null) => Child} */
export function describeRun(run) {
  if (!run) return null;
  const time = new Date(run.last_written * 1000).toLocaleString();
  if (run.state === "running") return note("Running. This screen follows it.");
  if (run.state === "finished") return note(`Finished at ${time}.`);
  const advice = "To go on, run its command again with --resume.";
  return html("p", { class: "warning" }, `This run stopped before its end, at ${time}. ${advice}`);
}
