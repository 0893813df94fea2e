// Playing cards: their faces, a hand to pick from, and the order of hands.

import { html } from "./dom.js";

/** @type {Record<string, string[]>} */
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** From the best down. */
const HANDS = {
  "Straight flush": "9h 8h 7h 6h 5h",
  "Four of a kind": "Qs Qh Qd Qc 4s",
  "Full house": "8s 8h 8d Kc Kh",
  Flush: "Kd Jd 8d 5d 2d",
  Straight: "Tc 9d 8s 7h 6c",
  "Three of a kind": "7s 7h 7c Kd 2s",
  "Two pairs": "Js Jd 4h 4c As",
  "One pair": "Th Tc As 8d 3c",
  "High card": "As Qd 9c 6h 3s",
};

/** @type {(card: string) => {rank: string, sign: string, name: string, red: boolean}} */
function readCard(card) {
  const [rank, [sign, suit]] = [card[0].replace("T", "10"), SUITS[card[1]]];
  // The selector after the sign keeps a phone from drawing it as an emoji.
  return { rank, sign: `${sign}\ufe0e`, name: `${rank} of ${suit}`, red: "hd".includes(card[1]) };
}

/** @type {(card: string) => string} */
export function cardText(card) {
  const { rank, sign } = readCard(card);
  return rank + sign;
}

/** @type {(tag: "div" | "button", card: string) => HTMLElement} */
function face(tag, card) {
  const { rank, sign, name, red } = readCard(card);
  const attributes = { class: red ? "card red" : "card", role: tag === "div" && "img" };
  return html(tag, { ...attributes, "aria-label": name }, html("b", {}, rank), sign);
}

/** @type {(card: string) => HTMLElement} */
export const drawCard = (card) => face("div", card);

/**
 * Cards that a click or Space puts into `picked` or takes out. The arrows lead along them.
 * @type {(cards: string[], picked: Set<string>, changed: () => void) => HTMLElement}
 */
export function createPicker(cards, picked, changed) {
  const faces = cards.map((card) => face("button", card));
  faces.forEach((element, place) => {
    const card = cards[place];
    element.ariaPressed = String(picked.has(card));
    element.onclick = () => {
      if (!picked.delete(card)) picked.add(card);
      element.ariaPressed = String(picked.has(card));
      changed();
    };
    element.onkeydown = (event) => {
      if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      faces[place + ARROWS[event.key]]?.focus();
    };
  });
  return html("div", { class: "hand", role: "group", "aria-label": "Your cards" }, ...faces);
}

export function handOrder() {
  /** @type {(card: string) => HTMLElement} */
  const small = (card) => html("span", { class: readCard(card).red && "bad" }, cardText(card));
  const rows = Object.entries(HANDS).map(([name, cards]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, ...cards.split(" ").map(small))),
  );
  return html(
    "section",
    {},
    html("h3", { class: "caption" }, "The hands, best first. Higher cards break a tie."),
    html("dl", { class: "hands" }, ...rows),
  );
}
