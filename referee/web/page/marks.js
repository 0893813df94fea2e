// The X and the O of both tic-tac-toe games.

import { addStyles, svg } from "./dom.js";

export const SIDES = ["X", "O"];
export const COLOURS = ["#ff9a76", "#5fd0df"];
const SHAPES = ["M29 29 71 71M71 29 29 71", "M50 26a24 24 0 1 0 .01 0"];

addStyles(`
.mark { position: absolute; inset: 0; fill: none; stroke-width: 10; stroke-linecap: round; }
[data-owner="."] > .mark { opacity: 0; }
.legal:is(:hover, :focus-visible, .hint) > .mark { opacity: 0.25; }`);

/**
 * Fills a square element with a mark, and gives the function that shows its owner: `0`, `1`, or
 * `.` for none. An empty square holds the mover's mark unseen, to show under the pointer.
 * @type {(square: HTMLElement) => (owner: string, mover: number | null) => void}
 */
export function addMark(square) {
  const path = svg("path");
  square.append(svg("svg", { class: "mark", viewBox: "0 0 100 100" }, path));
  return (owner, mover) => {
    const seat = owner === "." ? (mover ?? 0) : Number(owner);
    path.setAttribute("d", SHAPES[seat]);
    path.setAttribute("stroke", COLOURS[seat]);
    square.dataset.owner = owner;
  };
}
