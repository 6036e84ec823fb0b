/**
 * The board for screen readers: an invisible ARIA grid that lies exactly over the picture.
 * A large board gets only the part around the cursor, with its true row and column numbers.
 */

import { h } from "../lib/dom.js";

/** @import { BoardState } from "./state.js" */

const LONGEST_SIDE = 32;
let grids = 0;

export class Grid {
  element = h("div", { class: "board-grid", role: "rowgroup" });
  #id = `board-${grids++}`;
  #shape = "";
  #corner = [0, 0];
  /** @type {HTMLElement[][]} */
  #cells = [];

  /**
   * @param {BoardState} state
   * @param {HTMLElement} owner The focusable element with the grid role.
   */
  update(state, owner) {
    const [top, rows] = part(state.cursor[0], state.height, this.#corner[0]);
    const [left, cols] = part(state.cursor[1], state.width, this.#corner[1]);
    this.#corner = [top, left];
    const shape = String([top, rows, left, cols, state.height, state.width]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#build(top, rows, left, cols);
      Object.assign(this.element.style, {
        top: `${(100 * top) / state.height}%`,
        left: `${(100 * left) / state.width}%`,
        height: `${(100 * rows) / state.height}%`,
        width: `${(100 * cols) / state.width}%`,
      });
      owner.ariaRowCount = String(state.height);
      owner.ariaColCount = String(state.width);
    }
    for (const [r, row] of this.#cells.entries()) {
      for (const [c, cell] of row.entries()) {
        const name = state.describe([top + r, left + c]);
        if (cell.ariaLabel !== name) cell.ariaLabel = name;
      }
    }
    owner.setAttribute("aria-activedescendant", `${this.#id}-${state.cursor.join("-")}`);
  }

  /**
   * @param {number} top
   * @param {number} rows
   * @param {number} left
   * @param {number} cols
   */
  #build(top, rows, left, cols) {
    this.#cells = Array.from({ length: rows }, (_, r) =>
      Array.from({ length: cols }, (_, c) =>
        h("div", {
          role: "gridcell",
          id: `${this.#id}-${top + r}-${left + c}`,
          "aria-colindex": left + c + 1,
          "data-cell": `${top + r},${left + c}`,
        }),
      ),
    );
    this.element.replaceChildren(
      ...this.#cells.map((row, r) => h("div", { role: "row", "aria-rowindex": top + r + 1 }, row)),
    );
  }
}

/**
 * The first index and the length of the stretch to describe, which moves only when it must.
 * @param {number} cursor
 * @param {number} length
 * @param {number} before
 */
function part(cursor, length, before) {
  const stays = before <= cursor && cursor < before + LONGEST_SIDE;
  const first = Math.min(stays ? before : cursor - LONGEST_SIDE / 2, length - LONGEST_SIDE);
  return [Math.max(0, first), Math.min(length, LONGEST_SIDE)];
}
