// The line that says where a game stands.

/** @import {Stop} from "./stops.js" */
/** @import {ShownRecord, View} from "./table.js" */
import { PERSON } from "./api.js";
import { verdict } from "./words.js";

/** @type {(record: ShownRecord, names: string[]) => string} */
function whoseTurn({ seats, to_act, paused, hint, awaits_deal, pending }, names) {
  if (to_act === undefined) return "The record ends here";
  if (awaits_deal) return "The hand is over";
  const seat = to_act ?? 0;
  if (seats[seat] !== PERSON) {
    if (paused && pending?.type !== "step") return "Paused";
    const queued = pending?.type === "undo" || pending?.paused;
    return `${names[seat]} is thinking…${queued ? ` The ${pending.type} comes next.` : ""}`;
  }
  if (pending?.type === "hint") return "Looking for a hint…";
  if (pending?.type === "move") return "Playing your move…";
  const turn = names[seat] === "You" ? "Your move" : `${names[seat]} to move`;
  return hint ? `${turn}: try ${hint}` : turn;
}

/**
 * `ahead` is 1 where the reader looks at the move to come, and otherwise 0.
 * @type {(view: View, record: ShownRecord, names: string[], stop: Stop, place: {latest: boolean, ahead: number}) => string}
 */
export function stateOfPlay(view, record, names, { step, number, interlude }, { latest, ahead }) {
  const { ending, steps, trouble } = record;
  if (latest && trouble) return trouble;
  if (latest && ending) {
    const reason = ending.forfeit === null && view.explain?.(step.frame);
    return verdict(ending, names) + (reason ? ` (${reason})` : "");
  }
  const remark = interlude?.status(names) ?? view.remark?.(step.frame, names);
  const earlier = `${ahead ? "Before move" : "Move"} ${number + ahead} of ${steps.length - 1}`;
  const state = latest ? whoseTurn(record, names) : earlier;
  return remark ? `${remark}. ${state}` : state;
}

/**
 * Why a click on the board plays nothing.
 * @type {(record: ShownRecord, latest: boolean, move: string) => string}
 */
export function whyNotPlayable({ to_act, ending, trouble, seats }, latest, move) {
  if (to_act === undefined) return "This is a stored game: step through it with ‹ and ›.";
  if (trouble) return `${trouble}.`;
  if (ending) return "The game is over. Press New game for another.";
  if (!latest) return "This is an earlier move. Press » to play on.";
  return seats[to_act ?? 0] === PERSON ? `${move} is not a legal move.` : "It is not your turn.";
}
