/** Mouse, touch and pen, turned into gestures. What a gesture does is the screen's business. */

/** @import { Cell } from "../lib/types.js" */
/** @import { Board } from "./board.js" */

const HOLD_MS = 450;
const SLOP = 10; // CSS pixels that a finger may wander before it counts as a scroll
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];

/** @param {Board} board */
export function listenToPointers(board) {
  const { sheet } = board.viewport;
  const [mouse, finger] = [new Mouse(board), new Finger(board)];
  const route = (/** @type {PointerEvent} */ event) => {
    (event.pointerType === "mouse" ? mouse : finger).handle(event);
  };
  for (const type of /** @type {const} */ (["down", "move", "up", "cancel", "leave"])) {
    sheet.addEventListener(`pointer${type}`, route);
  }
  // A second finger anywhere makes a pinch.
  addEventListener("pointerdown", (event) => event.isPrimary || finger.cancel(), {
    signal: board.signal,
  });
  sheet.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would start the browser's own scrolling, or paste.
  sheet.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  // Assistive technology can click a cell with no pointer at all.
  sheet.addEventListener("click", ({ detail, target }) => {
    const place = detail === 0 && target instanceof HTMLElement && target.dataset.cell;
    if (place && !mouse.recent && !finger.recent) {
      board.act("primary", /** @type {Cell} */ (place.split(",").map(Number)));
    }
  });
}

class Device {
  #releasedAt = -Infinity;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Whether a click event now would only echo this device's own release. */
  get recent() {
    return performance.now() - this.#releasedAt < 100;
  }

  released() {
    this.#releasedAt = performance.now();
  }
}

/** As in the classic game: flag on the press, open and chord on the release. */
class Mouse extends Device {
  #held = 0;
  /** What releasing a button will do. @type {"primary" | "chord" | null} */
  #armed = null;
  /** @type {Cell | null} */
  #cell = null;

  /** @param {PointerEvent} event A second button arrives as a move, with new `buttons`. */
  handle(event) {
    const { board } = this;
    const lost = event.type === "pointercancel" || event.type === "pointerleave";
    const cell = lost ? null : board.viewport.cellAt(event);
    const moved = String(cell) !== String(this.#cell);
    const ours = event.type === "pointerdown" || this.#held !== 0;
    const held = ours && !lost ? event.buttons & (LEFT | RIGHT | MIDDLE) : 0;
    const [pressed, released] = [held & ~this.#held, this.#held & ~held];
    [this.#held, this.#cell] = [held, cell];
    if (event.type === "pointerdown") board.viewport.sheet.setPointerCapture(event.pointerId);
    if (released) this.#release(cell);
    else if (pressed) this.#press(cell, event.ctrlKey);
    else if (!moved) return;
    else if (cell && this.#armed === "primary" && board.options.paints)
      board.act("primary", cell, true);
    if (moved) board.hover(cell);
    board.press(this.#armed && cell, this.#armed === "chord");
  }

  /**
   * @param {Cell | null} cell
   * @param {boolean} control Ctrl-click is the right click of a one-button mouse.
   */
  #press(cell, control) {
    if (this.#held === RIGHT || (this.#held === LEFT && control)) {
      if (cell) this.board.act("secondary", cell);
    } else {
      this.#armed = this.#held === LEFT ? "primary" : "chord";
      if (cell && this.#held === LEFT && this.board.options.paints) this.board.act("primary", cell);
    }
  }

  /** @param {Cell | null} cell */
  #release(cell) {
    const painted = this.#armed === "primary" && this.board.options.paints;
    if (cell && this.#armed && !painted) this.board.act(this.#armed, cell);
    this.#armed = null;
    this.released();
  }
}

/** A finger or a pen: a tap, or a hold. Once it has held or moved, lifting it does nothing. */
class Finger extends Device {
  /** @type {{cell: Cell, down: PointerEvent, timer: number} | null} */
  #touch = null;

  /** @param {PointerEvent} event */
  handle(event) {
    if (event.type === "pointerdown") return this.#begin(event);
    if (event.type === "pointerup") this.released();
    if (event.pointerId !== this.#touch?.down.pointerId) return;
    const { cell, down } = this.#touch;
    const strayed = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP;
    if (event.type === "pointermove" && !strayed) return;
    if (event.type === "pointerup" && !strayed) {
      // A busy page can see the release before its timer has had a turn.
      const held = event.timeStamp - down.timeStamp >= HOLD_MS && this.#holds(cell);
      this.board.act(held ? "secondary" : "primary", cell);
    }
    this.cancel();
  }

  cancel() {
    if (!this.#touch) return;
    clearTimeout(this.#touch.timer);
    this.#touch = null;
    this.board.press(null);
  }

  /** A slow tap on a number is still a tap. @param {Cell} cell */
  #holds(cell) {
    return this.board.state.isCovered(cell) || !this.board.options.sinks;
  }

  /** @param {PointerEvent} down */
  #begin(down) {
    this.cancel();
    const cell = this.board.viewport.cellAt(down);
    if (!cell || !down.isPrimary) return;
    if (down.buttons & RIGHT) return this.board.act("secondary", cell); // a pen's barrel button
    const timer = setTimeout(() => {
      if (!this.#holds(cell)) return;
      this.cancel();
      this.board.act("secondary", cell);
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    }, HOLD_MS);
    this.#touch = { cell, down, timer };
    this.board.press(cell);
  }
}
