/** The board and its tools: what a click or a key does to the draft. */

import { Board } from "../../board/board.js";
import { painted } from "./draft.js";
import { KEYS, OPEN, palette, WHY } from "./palette.js";

/** @import { Cell } from "../../lib/types.js" */
/** @import { Drafts } from "./draft.js" */

/**
 * @param {Drafts} drafts
 * @param {{onWhy: (cell: Cell) => void, onOpen: (cell: Cell) => void, signal: AbortSignal}} options
 */
export function editor(drafts, { onWhy, onOpen, signal }) {
  const tools = palette();
  const board = new Board({ label: "Position", signal, paints: true, onGesture, onKey });
  let stroke = {};

  /**
   * @param {import("../../board/board.js").Gesture} gesture
   * @param {Cell} cell
   * @param {boolean} dragged
   */
  function onGesture(gesture, cell, dragged) {
    if (!dragged) stroke = {};
    if (gesture === "secondary") paint(cell, board.state.symbol(cell) === "." ? "F" : ".");
    else if (gesture === "chord") onWhy(cell);
    else if (tools.tool === WHY) dragged || onWhy(cell);
    else if (tools.tool === OPEN) dragged || onOpen(cell);
    else paint(cell, tools.tool);
  }

  /**
   * A grid can be typed straight in, row after row.
   * @param {KeyboardEvent} event
   * @param {Cell} cursor
   */
  function onKey({ key, ctrlKey, metaKey, altKey }, cursor) {
    if (ctrlKey || metaKey || altKey) return false;
    const symbol = KEYS[key.toLowerCase()];
    stroke = {};
    if (symbol) {
      paint(cursor, symbol);
      board.moveCursor(along(cursor, 1));
    } else if (key === "Backspace") {
      board.moveCursor(along(cursor, -1));
      paint(board.state.cursor, ".");
    } else if (key === "Delete") {
      paint(cursor, ".");
    } else if (key === "?" || key.toLowerCase() === "w") {
      onWhy(cursor);
    } else {
      return false;
    }
    board.element.classList.add("keyed");
    return true;
  }

  /**
   * @param {Cell} cell
   * @param {number} steps In reading order.
   * @returns {Cell}
   */
  function along(cell, steps) {
    const { width, height } = board.state;
    const index = Math.max(0, Math.min(board.state.index(cell) + steps, width * height - 1));
    return [Math.floor(index / width), index % width];
  }

  /** @param {Cell} cell @param {string} symbol */
  function paint(cell, symbol) {
    drafts.push(painted(drafts.now, cell, symbol), stroke);
  }

  return { board, tools };
}
