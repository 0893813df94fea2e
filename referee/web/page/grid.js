// A square of cells to click, or to walk with the arrow keys. Cells are named from a1, top left.

import { html } from "./dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LETTERS = "abcdefghi";

/**
 * The letters for above a grid and the digits for beside it. A view places them, and sets
 * `--edge-width`.
 * @type {(width: number) => HTMLElement[]}
 */
export const createEdges = (width) =>
  Object.entries({ letters: LETTERS, digits: "123456789" }).map(([name, signs]) => {
    const labels = [...signs.slice(0, width)].map((sign) => html("span", {}, sign));
    return html("div", { class: name, "aria-hidden": true }, ...labels);
  });

/**
 * @param {number} width
 * @param {(move: string) => void} play
 * @param {(index: number) => void} [pointAt] called when the pointer or the focus reaches a cell
 */
export function createGrid(width, play, pointAt = () => {}) {
  const names = Array.from(
    { length: width * width },
    (_, index) => `${LETTERS[index % width]}${Math.floor(index / width) + 1}`,
  );
  const cells = names.map((name) => html("button", { type: "button", "data-cell": name }));
  const attributes = { class: "cells", role: "group", "aria-label": "Board", "data-once": "" };
  const element = html("div", attributes, ...cells);
  element.style.setProperty("--width", String(width));

  /** @type {(coordinate: number) => number} */
  const onBoard = (coordinate) => Math.max(0, Math.min(width - 1, coordinate));
  cells.forEach((cell, index) => {
    // The board is one stop for the Tab key.
    cell.tabIndex = index === 0 ? 0 : -1;
    cell.onclick = () => play(names[index]);
    cell.onpointerenter = () => pointAt(index);
    cell.onfocus = () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
      pointAt(index);
    };
    cell.onkeydown = (event) => {
      if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [right, down] = ARROWS[event.key];
      const [column, row] = [index % width, Math.floor(index / width)];
      cells[onBoard(row + down) * width + onBoard(column + right)].focus();
    };
  });

  /**
   * Marks the cells that are `legal` and the `hint`. `describe` says what a cell holds.
   * @param {{legal: string[], hint: string | null}} scene
   * @param {(index: number) => string} describe
   */
  function mark({ legal, hint }, describe) {
    cells.forEach((cell, index) => {
      const name = names[index];
      cell.classList.toggle("legal", legal.includes(name));
      cell.classList.toggle("hint", name === hint);
      const remarks = [legal.includes(name) && "legal", name === hint && "hint"];
      cell.ariaLabel = [name, describe(index), ...remarks].filter(Boolean).join(", ");
    });
  }

  return { element, cells, names, mark };
}
