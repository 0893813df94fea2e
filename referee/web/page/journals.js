// The screens of stored matches: #/journals, #/journals/ID and #/journals/ID/NUMBER.

/** @import {Child} from "./dom.js" */
/** @import {Screen, Visit} from "./screens.js" */
import { addressOf } from "./address.js";
import { call } from "./api.js";
import { causeOf, field, html } from "./dom.js";
import { journalScreen } from "./journal.js";
import { patch, watch } from "./refresh.js";
import { group, linkList, note, sheet } from "./sheet.js";
import { storedGame } from "./stored-game.js";

/** @returns {HTMLElement} */
function uploader() {
  const picker = html("input", { type: "file" });
  const state = html("p", { role: "status" });
  picker.onchange = async () => {
    const [body] = picker.files ?? [];
    if (!body) return;
    [state.className, state.textContent] = ["faint", `Reading ${body.name}…`];
    try {
      const route = `uploads/${encodeURIComponent(body.name)}`;
      /** @type {{id: string}} */
      const { id } = await call(route, { method: "POST", body });
      if (picker.isConnected) location.hash = addressOf(["journals", id]);
    } catch (error) {
      [state.className, state.textContent, picker.value] = ["bad", causeOf(error), ""];
    }
  };
  return html("div", { class: "panel" }, field("Open a journal", picker), state);
}

/** @typedef {{id: string, name: string, awaited?: boolean}} Listed */

/** What is listed: each kind's route and screen, and its name. */
const KINDS = { leagues: "league", tunings: "tuning run", journals: "" };

/** @type {(visit: Visit) => Promise<HTMLElement>} */
async function fileList({ signal }) {
  const lists = Object.entries(KINDS).map(async ([kind, noun]) => {
    const list = group();
    /** @type {(file: Listed) => {href: string, parts: Child[]}} */
    const row = ({ id, name, awaited }) => ({
      href: addressOf([kind, id]),
      parts: [name, html("span", { class: "faint" }, awaited ? "waiting for its run…" : noun)],
    });
    /** @type {(answer: Record<string, Listed[]>) => void} */
    const show = ({ [kind]: files }) => patch(list, files.length > 0 && linkList(files.map(row)));
    await watch(kind, signal, show);
    return list;
  });
  /** @type {(command: string) => HTMLElement} */
  const code = (command) => html("code", {}, command);
  return sheet(
    { title: "Journals" },
    note(
      "A journal holds every game of a match: ",
      code("referee match othello best greedy --out run.jsonl"),
    ),
    note(
      "To follow one, or a tuning run, while it is played: ",
      code("referee serve --journal run.jsonl"),
    ),
    note("To follow a league: ", code("referee serve --league DIR")),
    ...(await Promise.all(lists)),
    uploader(),
  );
}

/** @type {Screen} */
export const journals = {
  name: "journals",
  tab: "Journals",
  open(visit) {
    const [id, number] = visit.path;
    if (!id) return fileList(visit);
    if (!number) return journalScreen(visit, id);
    return storedGame(visit, {
      route: `journals/${id}/${number}`,
      number,
      listPath: ["journals", id],
    });
  },
};
