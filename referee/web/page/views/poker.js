// Five-card draw. The server sends no card that the person may not see.

/** @import {Actions, Scene, View} from "../table.js" */
import { cardText, createPicker, drawCard, handOrder } from "../cards.js";
import { addStyles, button, enable, html, paragraphs } from "../dom.js";
import { capitalised, counted, does, signed } from "../words.js";

/** @typedef {{number: number, button: number, phase: string, cards: (string[] | null)[], names: (string | null)[], pot: number, stakes: number[], to_call: number, bet_size: number, actions: {seat: number, action: string}[], won: number[] | null}} Hand */
/** @typedef {{betting: boolean, hands: number, net: number[], current: Hand | null, last: Hand | null}} Frame */

/** New buttons wait this long, so that a second tap or a held key does not press them. */
const SETTLE_MS = 300;

/** @type {(colour: string) => string} */
const chip = (colour) =>
  `radial-gradient(${colour} 48%, #0000 50%), repeating-conic-gradient(${colour} 0 40deg, #fff 0 60deg)`;

addStyles(`
.poker { display: flex; flex-direction: column; align-items: center; justify-content: space-evenly;
  border-radius: 9cqw; background: radial-gradient(circle at 50% 45%, #24866a, #124c3d);
  box-shadow: inset 0 0 0 2.2cqw #2b1f18, inset 0 0 5cqw 2cqw #0008, 0 1.2rem 3rem #0008; }
.hands { margin: 0; font-size: 0.87rem; }
.hands > div { display: grid; grid-template-columns: 7rem auto; padding: 0.12rem 0; }
.hands dt { font-weight: 600; }
.hands dd { display: grid; grid-template-columns: repeat(5, minmax(0, 2rem)); margin: 0; }
.poker:focus-visible { outline: none; }
.poker > * { font-size: max(2.4cqw, 13px); text-align: center; }
.poker .hand { display: flex; justify-content: center; gap: 1.6cqw; margin: 1.8cqw 0; }
.poker .card { position: relative; display: grid; place-items: end; width: 14.5cqw; height: 20cqmin;
  padding: 0 1.3cqw; border: 0; border-radius: 1.5cqw; background: #fbf8f1; color: #1b1e24;
  box-shadow: 0 0.6cqw 1.2cqw #0006; font-size: 9.5cqw; line-height: 1.15; transition: translate 0.12s; }
.poker .card b { position: absolute; top: 0.8cqw; left: 1.4cqw; font-size: 5.2cqw; letter-spacing: -0.06em; }
.poker .red { color: #cf3337; }
.poker .back { border: 0.8cqw solid #f3eee2; background: #28406e;
  background-image: repeating-linear-gradient(45deg, #fff2 0 1px, #0000 0 1.4cqw),
    repeating-linear-gradient(-45deg, #fff2 0 1px, #0000 0 1.4cqw); }
.poker button.card { cursor: pointer; }
.poker [aria-pressed="true"] { translate: 0 -3cqw; background: #d3cfc4; box-shadow: 0 0 0 0.6cqw var(--accent); }
.poker .about { min-height: 1.4em; max-width: 94cqw; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; color: #d5eee3; }
.poker .about b { color: #fff; }
.poker .dealer { margin-right: 0.5em; padding: 0.1em 0.42em; border-radius: 1em; background: #fff;
  color: #222; font-size: 0.8em; font-weight: 700; }
.poker .middle { color: #b5dccb; }
.poker .middle strong { display: block; color: #ffe29a; font-size: max(4.2cqw, 18px); }
.poker .choices { flex-wrap: nowrap; justify-content: center; min-height: 2.7rem; margin-bottom: 1.5cqw; }
.poker .choices .button[aria-disabled] { opacity: 1; }
.poker .choices .button { min-width: 17cqw; height: 2.7rem; font-size: 1rem; line-height: 1.1; }
.poker .choices small { display: block; font-size: 0.75rem; font-weight: 500; }`);

/**
 * A move of the protocol, such as RAISE, DRAW2 or DISCARD Th 4c, as a player would say it.
 * @type {(move: string) => string}
 */
function inWords(move) {
  const [word, ...cards] = move.split(" ");
  if (word === "STAND" || word === "DRAW0") return "keep all cards";
  if (word.startsWith("DRAW")) return `discard ${counted(Number(word.slice(4)), "card")}`;
  return [word.toLowerCase(), ...cards.map(cardText)].join(" ");
}

/** @type {(scene: Scene<Frame>, hand: Hand, seat: number) => HTMLElement} */
function describeSeat({ names }, hand, seat) {
  const deeds = hand.actions.filter((taken) => taken.seat === seat).slice(-2);
  const facts = [hand.names[seat], deeds.map(({ action }) => inWords(action)).join(", ")];
  return html(
    "div",
    { class: "about" },
    hand.button === seat && html("span", { class: "dealer", title: "The dealer" }, "D"),
    html("b", {}, names[seat]),
    ...facts.map((fact) => fact && ` · ${fact}`),
  );
}

/** @type {(scene: Scene<Frame>, hand: Hand, drawing: boolean) => HTMLElement} */
function describeHand({ frame, names }, { won, pot, number }, drawing) {
  const winner = won ? won.findIndex((chips) => chips > 0) : -1;
  let headline = frame.betting ? `Pot ${pot}` : "The draw";
  if (won) headline = winner < 0 ? "A split pot" : `${does(names[winner], "win")} ${won[winner]}`;
  const detail = `Hand ${number} of ${frame.hands}${drawing ? " · pick the cards to discard" : ""}`;
  return html("div", { class: "middle" }, html("strong", {}, headline), detail);
}

/**
 * A move that ends a hand also deals the next, which is an interlude.
 * @type {(scene: Scene<Frame>) => Hand | null}
 */
function handToShow({ frame: { current, last }, resumed }) {
  return resumed || current?.actions.length ? (current ?? last) : (last ?? current);
}

/** @type {(hand: Hand, move: string, play: Actions["play"]) => HTMLElement} */
function wagerButton({ to_call: call, bet_size: bet }, move, play) {
  const cost = { CALL: call, BET: bet, RAISE: call + bet }[move];
  const effect = move === "FOLD" ? "give up" : `pay ${cost ?? "nothing"}`;
  const style = move === "CALL" || move === "CHECK" ? "button primary" : "button";
  const choice = button(`${capitalised(move)} `, () => play(move), { class: style });
  choice.append(html("small", {}, effect));
  return choice;
}

/**
 * The person's cards to pick from, and the button that discards them.
 * @type {(cards: string[], picked: Set<string>, play: Actions["play"]) => HTMLElement[]}
 */
function offerDraw(cards, picked, play) {
  const discards = () => cards.filter((card) => picked.has(card));
  const label = () => (picked.size > 0 ? `Discard ${picked.size}` : "Keep all cards");
  const discard = () => play(picked.size > 0 ? `DISCARD ${discards().join(" ")}` : "STAND");
  const confirm = button(label(), discard, { class: "button primary" });
  return [createPicker(cards, picked, () => confirm.replaceChildren(label())), confirm];
}

/** @type {(scene: Scene<Frame>, hand: Hand, actions: Actions, picked: Set<string>) => HTMLElement[]} */
function drawTable(scene, hand, { play, deal }, picked) {
  const near = scene.person ?? 0;
  const drawing = scene.legal.includes("STAND");
  const [picker, confirm] = drawing ? offerDraw(hand.cards[near] ?? [], picked, play) : [];
  /** @type {(seat: number) => HTMLElement} */
  const cardsOf = (seat) => {
    const backs = Array.from({ length: 5 }, () => html("div", { class: "card back" }));
    return html("div", { class: "hand" }, ...(hand.cards[seat]?.map(drawCard) ?? backs));
  };
  let choices = drawing ? [confirm] : scene.legal.map((move) => wagerButton(hand, move, play));
  if (scene.awaitsDeal) choices = [button("Next hand", deal, { class: "button primary" })];
  const row = html("div", { class: "choices row", "data-once": "" }, ...choices);
  return [
    html("div", {}, describeSeat(scene, hand, 1 - near), cardsOf(1 - near)),
    describeHand(scene, hand, drawing),
    html("div", {}, picker ?? cardsOf(near), describeSeat(scene, hand, near)),
    ...(scene.person === null ? [] : [row]),
  ];
}

/** @param {HTMLElement} board */
function holdButtonsBriefly(board) {
  for (const choice of board.querySelectorAll(".choices button")) {
    enable(choice, false);
    setTimeout(() => enable(choice, true), SETTLE_MS);
  }
}

export const DRAW_RULE =
  "Each player gets five cards, and may once discard any of them for new ones. The opponent sees only how many.";

/** @type {View<Frame>} */
export const view = {
  tab: "Poker",
  tokens: [chip("#e8643c"), chip("#2aa5b8")],
  moveInWords: inWords,
  counts: (frame) => frame.net.map(signed),
  lead: (frame) => frame.net[0],
  rules: () => [
    ...paragraphs(
      DRAW_RULE,
      "The dealer (D) starts by putting 1 chip into the pot, and the other player 2. The dealer changes every hand. There is a round of betting before the draw, and another after it.",
      "When both have paid the same, you may check, which costs nothing, or bet more chips. When your opponent has paid more, you may call, which pays the difference; raise, which pays the difference and a new bet; or fold, which gives up the pot.",
      "A bet is 2 chips before the draw and 4 after it, and a round has up to four. If nobody folds, the better hand takes the pot. Whoever has more chips after the last hand wins.",
    ),
    handOrder(),
  ],
  interlude({ current }) {
    if (current?.actions.length !== 0) return null;
    return { seat: null, text: `hand ${current.number} is dealt`, status: () => "" };
  },
  create(board, actions) {
    board.classList.add("poker", "tall");
    board.tabIndex = -1;
    board.onkeydown = (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    };
    /**
     * The picks of a draw outlive a look at earlier moves.
     * @type {WeakMap<Hand, Set<string>>}
     */
    const picks = new WeakMap();
    let drawn = "";
    return (scene) => {
      const hand = handToShow(scene);
      const state = JSON.stringify([hand, scene.legal, scene.awaitsDeal]);
      if (!hand || state === drawn) return;
      drawn = state;
      const picked = picks.get(hand) ?? new Set();
      picks.set(hand, picked);
      // The buttons are made anew, so the board holds the keyboard's place between turns.
      const focused = board.contains(document.activeElement);
      board.replaceChildren(...drawTable(scene, hand, actions, picked));
      holdButtonsBriefly(board);
      const next = board.querySelector("button.card") ?? board.querySelector(".primary");
      if (focused) (next instanceof HTMLElement ? next : board).focus({ preventScroll: true });
    };
  },
};
