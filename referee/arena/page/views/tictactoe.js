// Tic-tac-toe.

import { addStyles, svg } from "../dom.js";
import { createGrid } from "../grid.js";

/** @typedef {{cells: string, last: string | null, line: string[]}} Frame */

const COLOURS = ["#ff9a76", "#5fd0df"];
const SHAPES = ["M29 29 71 71M71 29 29 71", "M50 26a24 24 0 1 0 .01 0"];

addStyles(`
.tictactoe .cells { position: absolute; inset: 0; gap: 2cqw; }
.tictactoe button { border-radius: 4cqw; background: #1e2530; box-shadow: inset 0 0 0 1px #2b3442; }
.tictactoe .legal:hover, .tictactoe .last { background: #283140; }
.tictactoe .hint { box-shadow: inset 0 0 0 3px var(--accent); }
.tictactoe .lit { background: #3d3724; box-shadow: inset 0 0 0 3px var(--accent), 0 0 4cqw #f4c15233; }
.tictactoe svg { position: absolute; inset: 0; fill: none; stroke-width: 10; stroke-linecap: round; }
.tictactoe [data-owner="."] svg { opacity: 0; }
.tictactoe .legal:is(:hover, :focus-visible, .hint) svg { opacity: 0.25; }`);

/** @type {import("../table.js").View<Frame>} */
export const view = {
  sides: ["X", "O"],
  tokens: COLOURS,
  create(board, { play }) {
    const grid = createGrid(3, play);
    const marks = grid.cells.map((cell) =>
      cell.appendChild(svg("svg", { viewBox: "0 0 100 100" })).appendChild(svg("path")),
    );
    board.classList.add("tictactoe");
    board.append(grid.element);
    return (scene) => {
      const { cells, last, line } = scene.frame;
      grid.mark(scene, (index) => view.sides?.[Number(cells[index])] ?? "empty");
      grid.cells.forEach((cell, index) => {
        // An empty cell holds the mover's mark unseen, to show under the pointer.
        const seat = cells[index] === "." ? (scene.mover ?? 0) : Number(cells[index]);
        marks[index].setAttribute("d", SHAPES[seat]);
        marks[index].setAttribute("stroke", COLOURS[seat]);
        cell.dataset.owner = cells[index];
        cell.classList.toggle("last", grid.names[index] === last);
        cell.classList.toggle("lit", line.includes(grid.names[index]));
      });
    };
  },
};
