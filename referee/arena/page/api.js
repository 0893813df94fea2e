// The server's routes, and the shapes of what they send.

/** @typedef {{name: string, title: string, seats: string[], hands: number | null, bots: string[]}} Kind */
/** @typedef {{frame: unknown, seat: number | null, move: string | null, message: string | null, ms: number | null, stderr: string, opening: boolean}} Step */
/** @typedef {{winner: number | null, score: number[] | null, forfeit: string | null}} Ending */
/** @typedef {{game: string, seats: string[], steps: Step[], ending: Ending | null}} Story */
/** @typedef {{from: number, to_act: number | null, legal: string[], hint: string | null, can_undo: boolean, awaits_deal: boolean, paused: boolean, pace_ms: number}} Status */
/** @typedef {Story & Status} LiveStory */

export const PERSON = "person";
export const SCRIPT = "script:";

/** The server answered, and said no. */
export class Refusal extends Error {}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
export async function call(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is referee serve still running?");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(body.error ?? response.statusText);
  return body;
}

/**
 * Follows a live game, and reconnects until `signal` aborts or the server has forgotten the game.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {{update(story: LiveStory): void, trouble(cause: unknown): void, gone(): void}} listener
 * @returns {(command: object) => void} sends a command
 */
export function follow(id, signal, listener) {
  const RETRY_MS = 1500;
  /** @type {Step[]} */
  let steps = [];
  /** @type {WebSocket} */
  let socket;

  function connect() {
    socket = new WebSocket(`ws://${location.host}/api/games/${id}/socket`);
    socket.onclose = reconnect;
    socket.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      if (update.error) return listener.trouble(update.error);
      steps = steps.slice(0, update.from).concat(update.steps);
      listener.update({ ...update, steps });
    };
  }

  async function reconnect() {
    if (signal.aborted) return;
    try {
      await call(`games/${id}`, { signal });
      setTimeout(() => signal.aborted || connect(), RETRY_MS);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refusal) return listener.gone();
      listener.trouble(error);
      setTimeout(reconnect, RETRY_MS);
    }
  }

  connect();
  signal.addEventListener("abort", () => socket.close());
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
