// The dialog that takes a JavaScript AI from a file or an address, and tries it.

/** @import {Code} from "./sandbox.js" */
import { button, causeOf, field, html, openDialog } from "./dom.js";
import { openSandbox } from "./sandbox.js";
import { addScript } from "./scripts.js";

const ABOUT = "A file written for othello-js plays unchanged, in a sandbox inside this tab.";

/** @typedef {(signal: AbortSignal) => Promise<{name: string, code: Code}>} Loader */

/** @type {(address: string) => Loader} */
const fromAddress = (address) => async (signal) => {
  const url = new URL(address);
  if (!/^https?:$/.test(url.protocol)) throw new Error("the address must be http or https");
  const name = url.pathname.split("/").pop() || url.host;
  // A site that lets no other page read the file may still let it be run.
  const response = await fetch(url, { credentials: "omit", signal }).catch(() => null);
  if (!response) return { name, code: { url: url.href } };
  if (!response.ok) throw new Error(`the address answers with status ${response.status}`);
  return { name, code: { source: await response.text() } };
};

/** @type {(file: File) => Loader} */
const fromFile = (file) => async () => ({ name: file.name, code: { source: await file.text() } });

/** @param {(seat: string) => void} added */
export function askForScript(added) {
  const file = html("input", { type: "file", accept: ".js,text/javascript" });
  const address = html("input", { type: "url", placeholder: "https://…/my-ai.js", required: true });
  const state = html("p", { role: "status" });
  const load = html("button", { class: "button primary" }, "Load");
  const form = html(
    "form",
    {},
    html("p", { class: "faint" }, ABOUT),
    field("From a file", file),
    field("From an address", address),
    state,
    html(
      "div",
      { class: "row" },
      load,
      button("Cancel", () => dialog.close()),
    ),
  );
  const dialog = openDialog("Add a JavaScript AI", form);
  let attempt = new AbortController();
  dialog.addEventListener("close", () => attempt.abort());

  /** @param {Loader} loader */
  async function tryOut(loader) {
    attempt.abort();
    const own = new AbortController();
    attempt = own;
    [state.className, state.textContent] = ["faint", "Loading…"];
    try {
      const { name, code } = await loader(own.signal);
      await openSandbox(code, own.signal).loaded;
      if (own.signal.aborted || !dialog.open) return;
      added(addScript(name, code));
      dialog.close();
    } catch (error) {
      if (own.signal.aborted) return;
      own.abort();
      [state.className, state.textContent] = ["bad", `It does not load: ${causeOf(error)}`];
      file.value = "";
    }
  }
  file.onchange = () => file.files?.[0] && tryOut(fromFile(file.files[0]));
  form.onsubmit = (event) => {
    event.preventDefault();
    tryOut(fromAddress(address.value));
  };
}
