/** How large the cells are and which are in view. Panning is the browser's own scrolling. */

/** @import { Cell } from "../lib/types.js" */
/** @import { BoardState } from "./state.js" */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Span Cells; ends excluded. */
/** @typedef {{clientX: number, clientY: number}} Point */

const SMALLEST = 8;
const SCROLLING = 26; // a board that must scroll anyway gains nothing by being smaller
const LARGEST = 96;
const WHEEL_RATE = 0.004;

export class Viewport {
  /** A cell's side in device pixels: always whole, which keeps the board sharp. */
  pixels = 32;
  /** The side that the user chose, in CSS pixels, or null to fit. @type {number | null} */
  zoom = null;

  /**
   * @param {{frame: HTMLElement, scroller: HTMLElement, sheet: HTMLElement}} parts
   * @param {BoardState} state
   * @param {{least: number, most: number}} fitting The range of sides that fitting may pick.
   * @param {() => void} onChange
   */
  constructor({ frame, scroller, sheet }, state, fitting, onChange) {
    this.frame = frame;
    this.scroller = scroller;
    this.sheet = sheet;
    this.state = state;
    this.fitting = fitting;
    this.onChange = onChange;
    scroller.addEventListener("scroll", onChange, { passive: true });
    this.#zoomByWheel();
    this.#zoomByPinch();
  }

  /** A cell's side in CSS pixels. */
  get cell() {
    return this.pixels / devicePixelRatio;
  }

  /** The side at which the whole board just shows. */
  get #whole() {
    const { width, height } = this.state;
    const tallest = Number.parseFloat(getComputedStyle(this.scroller).maxHeight) || Infinity;
    const border = 2 * this.scroller.clientLeft + 1;
    return Math.min((this.frame.clientWidth - border) / width, (tallest - border) / height);
  }

  layout() {
    const { least, most } = this.fitting;
    const whole = this.#whole;
    const side = this.zoom ?? Math.min(most, whole < least ? Math.max(least, SCROLLING) : whole);
    this.pixels = Math.max(1, Math.floor(side * devicePixelRatio));
    this.sheet.style.width = `${this.state.width * this.cell}px`;
    this.sheet.style.height = `${this.state.height * this.cell}px`;
    this.onChange();
  }

  /** Show the whole board or, if it already shows, go back to a comfortable size. */
  toggleFit() {
    const cramped = this.zoom === null && this.#whole < this.fitting.least;
    this.zoom = cramped ? Math.max(SMALLEST, this.#whole) : null;
    this.layout();
  }

  /**
   * @param {number} factor
   * @param {Point} from The point of the board under here...
   * @param {Point} to ...ends up under here.
   */
  zoomBy(factor, from = this.#centre(), to = from) {
    const [down, across] = this.#place(from);
    this.zoom = Math.max(SMALLEST, Math.min(LARGEST, (this.zoom ?? this.cell) * factor));
    this.layout();
    const { left, top } = this.sheet.getBoundingClientRect();
    this.scroller.scrollBy(
      left + across * this.cell - to.clientX,
      top + down * this.cell - to.clientY,
    );
  }

  /**
   * @param {number} margin CSS pixels to add on each side.
   * @returns {Span}
   */
  visible(margin) {
    const { scrollTop, scrollLeft, clientWidth, clientHeight } = this.scroller;
    const { width, height } = this.state;
    return {
      top: Math.max(0, Math.floor((scrollTop - margin) / this.cell)),
      left: Math.max(0, Math.floor((scrollLeft - margin) / this.cell)),
      bottom: Math.min(height, Math.ceil((scrollTop + clientHeight + margin) / this.cell)),
      right: Math.min(width, Math.ceil((scrollLeft + clientWidth + margin) / this.cell)),
    };
  }

  /**
   * @param {Point} point
   * @returns {Cell | null}
   */
  cellAt(point) {
    const box = this.scroller.getBoundingClientRect();
    const { clientX: x, clientY: y } = point;
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) return null;
    const [row, col] = this.#place(point).map(Math.floor);
    return this.state.symbol([row, col]) ? [row, col] : null;
  }

  /** Scroll as little as brings these cells, and some rings around them, into view. */
  reveal(/** @type {Cell[]} */ cells, rings = 1) {
    const { scroller, cell } = this;
    /** @type {(axis: number, at: number, room: number) => number} */
    const nearest = (axis, at, room) => {
      const low = cells.reduce((least, each) => Math.min(least, each[axis]), Infinity);
      const high = cells.reduce((most, each) => Math.max(most, each[axis]), 0);
      return Math.min((low - rings) * cell, Math.max(at, (high + 1 + rings) * cell - room));
    };
    if (!cells.length) return;
    scroller.scrollTo(
      nearest(1, scroller.scrollLeft, scroller.clientWidth),
      nearest(0, scroller.scrollTop, scroller.clientHeight),
    );
  }

  /** @param {Point} point */
  #place({ clientX, clientY }) {
    const { left, top } = this.sheet.getBoundingClientRect();
    return [(clientY - top) / this.cell, (clientX - left) / this.cell];
  }

  #centre() {
    const { left, top, width, height } = this.scroller.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  /** Ctrl and the wheel, which is also how a trackpad reports a pinch. */
  #zoomByWheel() {
    const onWheel = (/** @type {WheelEvent} */ event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const travel = Math.max(-40, Math.min(40, event.deltaY));
      this.zoomBy(Math.exp(-travel * WHEEL_RATE), event);
    };
    this.scroller.addEventListener("wheel", onWheel, { passive: false });
  }

  /** Touch events, because pointer events end as soon as the browser starts to scroll. */
  #zoomByPinch() {
    /** @type {(Point & {spread: number}) | null} */
    let last = null;
    const onTouch = (/** @type {TouchEvent} */ event) => {
      const before = last;
      last = event.touches.length === 2 ? between(event.touches[0], event.touches[1]) : null;
      if (!before || !last || event.type !== "touchmove") return;
      if (event.cancelable) event.preventDefault();
      this.zoomBy(last.spread / before.spread, before, last);
    };
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"])) {
      this.frame.addEventListener(type, onTouch, { passive: false });
    }
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function between(a, b) {
  return {
    clientX: (a.clientX + b.clientX) / 2,
    clientY: (a.clientY + b.clientY) / 2,
    spread: Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)),
  };
}
