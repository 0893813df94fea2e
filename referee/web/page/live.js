// The screen of a live game. The tab remembers its game of each kind, and so survives a reload.

/** @import {Command, LiveRecord} from "./api.js" */
/** @import {Game, Screen, Visit} from "./screens.js" */
/** @import {NewGame} from "./setup.js" */
/** @import {ShownRecord} from "./table.js" */
import { call, follow, NO_ANSWER, PERSON, Refusal } from "./api.js";
import { createControls } from "./controls.js";
import { button, html } from "./dom.js";
import { createGameTools } from "./game-tools.js";
import { showError, notify, withdraw } from "./notices.js";
import { createScriptPlayer, forgetRemovedScripts } from "./scripts.js";
import { askForGame } from "./setup.js";
import { createTable } from "./table.js";

const GONE = "The server was restarted, or another tab ended this game.";

/**
 * A table that follows the game `id`.
 * @type {(game: Game, id: string, seats: string[], top: HTMLElement, visit: Visit, onRecord: (record: ShownRecord) => void) => HTMLElement}
 */
function followGame({ kind, view }, id, seats, top, visit, onRecord) {
  /** @type {ShownRecord | undefined} */
  let record;

  /** @param {ShownRecord} next */
  function show(next) {
    record = next;
    table.show(next);
    controls.show(next);
    onRecord(next);
  }

  /** @type {(trouble: string, advice: string) => void} */
  function breakOff(trouble, advice) {
    showError(advice, "connection");
    if (record) show({ ...record, trouble });
  }

  const send = follow(id, visit.signal, {
    update(next) {
      withdraw("connection");
      show(next);
      playScripts(next);
    },
    refused(cause) {
      if (record) show({ ...record, pending: undefined });
      showError(`That was not done: ${cause}.`);
    },
    lost: () => breakOff("Not connected", `${NO_ANSWER} The page keeps trying.`),
    gone: () => breakOff("This game is gone", `${GONE} Press New game.`),
  });

  /**
   * The server takes commands in their order, so one may be sent while another is at work.
   * @param {Command} command
   */
  function act(command) {
    if (!record) return;
    if (command.type === "move" && record.pending?.type === "move") {
      return notify("Your last move is still being played.");
    }
    withdraw("error");
    send(command);
    if (!command.paused) table.seek(Infinity);
    show({ ...record, pending: command });
  }

  const table = createTable(view, {
    top,
    visit,
    about: seats.map((seat) => kind.opponents.find(({ name }) => name === seat)?.about),
    actions: {
      play: (name) => act({ type: "move", name, after: record?.steps.length }),
      deal: () => act({ type: "step" }),
    },
  });
  const controls = createControls(kind, seats, { send, act });
  const playScripts = createScriptPlayer(send, visit.signal);
  table.controls.append(...controls.parts);
  return table.element;
}

/**
 * The seats of a game, or null if the server no longer has it.
 * @type {(id: string) => Promise<string[] | null>}
 */
async function seatsOf(id) {
  try {
    return /** @type {LiveRecord} */ (await call(`games/${id}`)).seats;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** @type {(game: Game, visit: Visit) => Promise<HTMLElement>} */
async function open(game, visit) {
  const { kind } = game;
  const key = `game:${kind.name}`;
  const [holder, tools] = [html("div"), createGameTools(game)];
  /** @type {NewGame} */
  let playing = { game: kind.name, seats: [PERSON, kind.gentle] };
  let current = new AbortController();
  const ask = () => askForGame(game, { ...playing, moves: undefined }, start);
  const newGame = button("New game", ask, { class: "button primary" });
  const top = html("div", { class: "top" }, newGame, ...tools.parts);

  /** @param {NewGame} wanted */
  async function start(wanted) {
    /** @type {{id: string}} */
    const { id } = await call("games", { method: "POST", body: JSON.stringify(wanted) });
    const old = sessionStorage.getItem(key);
    sessionStorage.setItem(key, id);
    playing = wanted;
    if (kind.name === "othello") forgetRemovedScripts();
    visit.query.delete("move");
    join(id);
    // The server may have forgotten it already.
    if (old) call(`games/${old}`, { method: "DELETE" }).catch(() => {});
  }

  /** @param {string} id */
  function join(id) {
    if (visit.signal.aborted) return;
    current.abort();
    withdraw("connection");
    current = new AbortController();
    const stay = { ...visit, signal: AbortSignal.any([visit.signal, current.signal]) };
    holder.replaceChildren(followGame(game, id, playing.seats, top, stay, tools.show));
  }

  const id = sessionStorage.getItem(key);
  const seats = id && (await seatsOf(id));
  if (id && seats) {
    playing.seats = seats;
    join(id);
  } else await start(playing);
  if (id && !seats) showError(`${GONE} This is a new one.`);

  const moves = visit.query.get("moves")?.split(",").filter(Boolean);
  const side = visit.query.get("seat");
  const rival = playing.seats.find((seat) => seat !== PERSON) ?? kind.gentle;
  const offered = side ? ["0", "1"].map((seat) => (seat === side ? PERSON : rival)) : playing.seats;
  visit.remember({ moves: null, seat: null });
  if (moves && !visit.signal.aborted)
    askForGame(game, { ...playing, seats: offered, moves }, start);
  return holder;
}

/**
 * With `?moves=f5,d6`, it offers a new game from that position. `&seat=1` seats the person.
 * @type {(game: Game) => Screen}
 */
export const liveScreen = (game) => ({
  name: game.kind.name,
  tab: game.view.tab ?? game.kind.title,
  open: (visit) => open(game, visit),
});
