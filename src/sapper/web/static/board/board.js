/**
 * The board that every screen uses. It draws what it is shown and reports gestures: no rules.
 *
 * It is as wide as its container allows, and no taller than the CSS variable `--board-height`.
 *
 * @typedef {"primary" | "secondary" | "chord"} Gesture Left click, tap, Enter or Space; right
 *   click, hold or F; middle click, both buttons or C.
 *
 * @typedef {object} Options
 * @property {string} label Its name for screen readers.
 * @property {AbortSignal} signal Ends its listeners on the window.
 * @property {(gesture: Gesture, cell: Cell, dragged: boolean) => void} [onGesture]
 * @property {(cell: Cell | null) => void} [onHover] The mouse or the keyboard's cursor moved.
 * @property {(event: KeyboardEvent, cursor: Cell) => boolean} [onKey] True if it took the key.
 * @property {boolean} [sinks] Covered cells sink while pressed.
 * @property {boolean} [paints] The left button acts on the press, and on each cell dragged over.
 * @property {number} [minCell] Under this side, in CSS pixels, it scrolls and does not shrink.
 * @property {number} [maxCell]
 */

import { iconButton } from "../lib/controls.js";
import { h, svg } from "../lib/dom.js";
import { Grid } from "./grid.js";
import { listenToKeys } from "./keyboard.js";
import { outline } from "./outlines.js";
import { Painter } from "./painter.js";
import { listenToPointers } from "./pointer.js";
import { BoardState } from "./state.js";
import { Viewport } from "./viewport.js";

/** @import { Cell } from "../lib/types.js" */
/** @import { View } from "./state.js" */

const AROUND = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across]));

export class Board {
  state = new BoardState();
  #painter = new Painter();
  #grid = new Grid();
  #highlights = svg("g");
  #cursor = svg("rect", { class: "cursor", width: 0.9, height: 0.9, rx: 0.12 });
  #overlay = svg("svg", { "aria-hidden": true }, this.#highlights, this.#cursor);
  #voice = h("p", { class: "visually-hidden", "aria-live": "polite" });
  #paintDue = false;
  #gridTimer = 0;

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
    this.signal = options.signal;
    const layers = [this.#painter.canvas, this.#overlay, this.#grid.element];
    const sheet = h("div", { class: "board-sheet" }, layers);
    const role = { role: "grid", tabindex: 0, "aria-label": options.label };
    const scroller = h("div", { class: "board-scroller", ...role }, sheet);
    this.element = h("div", { class: "board" }, scroller, this.#voice);
    const coarse = matchMedia("(pointer: coarse)").matches;
    const fitting = { least: options.minCell ?? (coarse ? 30 : 20), most: options.maxCell ?? 44 };
    const parts = { frame: this.element, scroller, sheet };
    this.viewport = new Viewport(parts, this.state, fitting, () => this.#repaint());
    listenToPointers(this);
    listenToKeys(this);
    sheet.addEventListener("pointerdown", () => this.element.classList.remove("keyed"));
    this.#followThePage();
  }

  /** Change some of what is shown, and keep the rest. @param {Partial<View>} changes */
  show(changes) {
    const { state, viewport } = this;
    const shape = [state.width, state.height];
    state.update(changes);
    if (state.width !== shape[0] || state.height !== shape[1] || !viewport.sheet.style.width) {
      this.#overlay.setAttribute("viewBox", `0 0 ${state.width} ${state.height}`);
      this.#painter.reset();
      viewport.zoom = null;
      viewport.layout();
      this.#updateGrid();
    }
    if (changes.highlights) this.#highlights.replaceChildren(...changes.highlights.map(outline));
    viewport.scroller.dataset.cut = state.view.position.cut?.join(" ") ?? "";
    if (changes.position) state.settling = new Set();
    this.#repaint(queueMicrotask); // the frame after this one would be too late
    this.#updateGridSoon();
  }

  /** Scroll these cells into view. @param {Cell[]} cells */
  reveal(cells) {
    this.viewport.reveal(cells);
  }

  focus() {
    this.viewport.scroller.focus({ preventScroll: true });
  }

  /** Have a screen reader say something. @param {string} text */
  announce(text) {
    this.#voice.replaceChildren(h("span", {}, text));
  }

  /** Zoom out, zoom in and fit, for a screen to place in its toolbar. */
  zoomButtons() {
    return [
      iconButton("minus", "Zoom out", () => this.viewport.zoomBy(1 / 1.2)),
      iconButton("plus", "Zoom in", () => this.viewport.zoomBy(1.2)),
      iconButton("fit", "Fit the board", () => this.viewport.toggleFit()),
    ];
  }

  /** @param {Cell} cell */
  moveCursor(cell) {
    this.state.cursor = this.state.clamp(cell);
    this.reveal([this.state.cursor]);
    this.#updateGrid();
    this.options.onHover?.(this.state.cursor);
  }

  describeNeighbours() {
    const { cursor } = this.state;
    const others = this.#block(cursor).filter((cell) => String(cell) !== String(cursor));
    this.announce(others.map((cell) => this.state.describe(cell)).join("; "));
  }

  /**
   * @param {Gesture} gesture
   * @param {Cell} cell
   */
  act(gesture, cell, dragged = false) {
    this.state.cursor = cell;
    this.#updateGridSoon();
    if (gesture !== "secondary" && this.state.pressed.size) this.#staySunk();
    this.options.onGesture?.(gesture, cell, dragged);
  }

  /** Until the answer comes, or a released cell would flash up for a frame before it opens. */
  #staySunk() {
    this.state.settling = this.state.pressed;
    this.state.pressed = new Set();
    setTimeout(() => {
      this.state.settling = new Set();
      this.#repaint();
    }, 100);
  }

  /** @param {Cell | null} cell */
  hover(cell) {
    const odds = cell && this.state.isCovered(cell) && this.state.describeOdds(cell);
    this.viewport.sheet.title = cell && odds ? this.state.describe(cell) : "";
    this.options.onHover?.(cell);
  }

  /**
   * Sink a cell, or all around it for a chord or a number; null lets them rise.
   * @param {Cell | null} cell
   */
  press(cell, chord = false) {
    const { state } = this;
    if (!(cell && this.options.sinks) && state.pressed.size === 0) return;
    const wide = cell && (chord || /[1-8]/.test(state.symbol(cell)));
    const cells = cell && this.options.sinks ? (wide ? this.#block(cell) : [cell]) : [];
    state.pressed = new Set(cells.map((each) => state.index(each)));
    this.#repaint();
  }

  /** A cell and those that touch it. @param {Cell} cell */
  #block([row, col]) {
    const cells = AROUND.map(([down, across]) => /** @type {Cell} */ ([row + down, col + across]));
    return cells.filter((cell) => this.state.symbol(cell));
  }

  /** @param {(paint: () => void) => unknown} schedule */
  #repaint(schedule = requestAnimationFrame) {
    this.#paintDue = true;
    schedule(() => {
      if (!this.#paintDue) return;
      this.#paintDue = false;
      if (this.element.clientWidth) this.#painter.paint(this.state, this.viewport);
    });
  }

  /** Naming every cell can wait until the picture is on the screen. */
  #updateGridSoon() {
    this.#gridTimer ||= setTimeout(() => this.#updateGrid(), 30);
  }

  #updateGrid() {
    clearTimeout(this.#gridTimer);
    this.#gridTimer = 0;
    this.#cursor.setAttribute("y", String(this.state.cursor[0] + 0.04));
    this.#cursor.setAttribute("x", String(this.state.cursor[1] + 0.04));
    this.#grid.update(this.state, this.viewport.scroller);
  }

  #followThePage() {
    const { signal } = this;
    const layout = () => this.viewport.layout();
    const observer = new ResizeObserver(() => requestAnimationFrame(layout));
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("resize", layout, { signal }); // which browser zoom also fires
    const recolour = () => {
      this.#painter.reset();
      this.#repaint();
    };
    addEventListener("themechange", recolour, { signal });
  }
}
