/** Draws the cells in and near view on one canvas, and after that only those that change. */

import { h } from "../lib/dom.js";
import { Sprites } from "./sprites.js";

/** @import { BoardState } from "./state.js" */
/** @import { Span, Viewport } from "./viewport.js" */

const MARGIN = 160; // CSS pixels drawn beyond the view, so that a scroll shows no blank edge

export class Painter {
  canvas = h("canvas", { "aria-hidden": true });
  #pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** @type {Sprites | null} */
  #sprites = null;
  /** @type {Span} */
  #span = { top: 0, left: 0, bottom: 0, right: 0 };
  /** @type {string[]} */
  #shown = [];

  /** Forget what is drawn, because the colours or the board's shape have changed. */
  reset() {
    this.#sprites = null;
  }

  /**
   * @param {BoardState} state
   * @param {Viewport} viewport
   */
  paint(state, viewport) {
    const { pixels } = viewport;
    if (this.#sprites?.pixels !== pixels) {
      this.#sprites = new Sprites(pixels, this.canvas);
      this.#place(viewport);
    } else if (!contains(this.#span, viewport.visible(0))) {
      this.#place(viewport);
    }
    const { top, left, bottom, right } = this.#span;
    for (let row = top, slot = 0; row < bottom; row++) {
      for (let col = left; col < right; col++, slot++) {
        const look = state.look([row, col]);
        if (look === this.#shown[slot]) continue;
        this.#shown[slot] = look;
        this.#pen.drawImage(this.#sprites.get(look), (col - left) * pixels, (row - top) * pixels);
      }
    }
  }

  /** @param {Viewport} viewport */
  #place(viewport) {
    const { pixels, cell } = viewport;
    this.#span = viewport.visible(MARGIN);
    this.#shown = [];
    const { top, left, bottom, right } = this.#span;
    this.canvas.width = (right - left) * pixels;
    this.canvas.height = (bottom - top) * pixels;
    Object.assign(this.canvas.style, {
      top: `${top * cell}px`,
      left: `${left * cell}px`,
      width: `${(right - left) * cell}px`,
      height: `${(bottom - top) * cell}px`,
    });
  }
}

/**
 * @param {Span} outer
 * @param {Span} inner
 */
function contains(outer, inner) {
  const rows = outer.top <= inner.top && inner.bottom <= outer.bottom;
  return rows && outer.left <= inner.left && inner.right <= outer.right;
}
