/** The keys that work while a board has the focus. */

/** @import { Board, Gesture } from "./board.js" */

const FAR = 255;
const STRIDE = 5;

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -FAR],
  End: [0, FAR],
  PageUp: [-FAR, 0],
  PageDown: [FAR, 0],
};
/** @type {Record<string, Gesture>} */
const GESTURES = { Enter: "primary", " ": "primary", f: "secondary", c: "chord" };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

/** @param {Board} board */
export function listenToKeys(board) {
  // The cursor shows once the keyboard is in use, and so never distracts a mouse player.
  board.viewport.scroller.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") board.element.classList.add("keyed");
  });
  board.viewport.scroller.addEventListener("keydown", (event) => {
    const { cursor } = board.state;
    if (board.options.onKey?.(event, cursor)) {
      board.element.classList.add("keyed");
      return event.preventDefault();
    }
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key in STEPS) {
      const [down, across] = STEPS[key].map((step) => step * (event.shiftKey ? STRIDE : 1));
      board.moveCursor([cursor[0] + down, cursor[1] + across]);
    } else if (key in GESTURES && board.options.onGesture) {
      if (!event.repeat) board.act(GESTURES[key], cursor);
    } else if (key === "s") {
      board.describeNeighbours();
    } else if (key in ZOOMS) {
      board.viewport.zoomBy(ZOOMS[key]);
    } else {
      return;
    }
    board.element.classList.add("keyed");
    event.preventDefault();
  });
}
