/** A screenshot with its reading drawn over it, and the button that copies a board as a picture. */

import { post } from "../lib/api.js";
import { button, download, openDialog, toast } from "../lib/controls.js";
import { fill, h, useStyles } from "../lib/dom.js";
import { cellName, plural } from "../lib/format.js";

/** @import { Cell, Position } from "../lib/types.js" */
/** @typedef {{rows: string[], uncertain: Cell[]}} Shown */
/** @typedef {{image: ImageBitmap, box: number[], width: number, height: number}} Photo */

await useStyles(import.meta.resolve("./picture.css"));

const MARGIN = 0.5; // of a cell, round the board, so that walls and cut sides can be seen
const CLOSE_UP = 1; // cells shown on each side of the one being corrected
const LONGEST_CANVAS = 4096;
const LEAST_CELL = 22; // on the screen, in CSS pixels
const MOST_CELL = 44;
const MOST_LISTED = 8;
const SYMBOLS = [".", "F", ..."012345678"];
/** @type {Record<string, string>} */
const NAMES = { ".": "Covered", F: "Flag", X: "Known mine", "-": "Open" };
// These lie on someone else's picture, so they do not follow the page's theme.
const INK = { open: "#ffffff", covered: "#18212f", flag: "#c4260e", doubt: "#ffc933" };

/**
 * @param {object} options
 * @param {Blob} options.file
 * @param {number[]} options.box The board's left, top, right and bottom in the picture.
 * @param {(cell: Cell, symbol: string) => void} options.onCorrect
 * @param {AbortSignal} [options.signal]
 */
export function pictureOverlay({ file, box, onCorrect, signal }) {
  const label = "The screenshot, with what was read in the corner of each cell";
  const canvas = h("canvas", { role: "img", "aria-label": label, onclick });
  const doubts = h("div", { class: "row" });
  const frame = h("div", { class: "frame", role: "group", "aria-label": "Screenshot" }, canvas);
  frame.tabIndex = 0;
  const element = h("div", { class: "picture stack" }, doubts, frame);
  const loading = createImageBitmap(file);
  signal?.addEventListener("abort", () => loading.then((image) => image.close()));
  /** @type {Shown} */
  let shown = { rows: [], uncertain: [] };

  /** @returns {Promise<Photo>} */
  async function photo() {
    const image = await loading;
    return { image, box, width: shown.rows[0].length, height: shown.rows.length };
  }

  /** @param {MouseEvent} event */
  function onclick({ offsetX, offsetY }) {
    const size = canvas.clientWidth / (shown.rows[0].length + 2 * MARGIN);
    const [row, col] = [offsetY, offsetX].map((offset) => Math.floor(offset / size - MARGIN));
    if (shown.rows[row]?.[col]) correct([row, col]);
  }

  /** @param {Cell} cell */
  async function correct(cell) {
    const picture = closeUp(await photo(), cell);
    const choices = SYMBOLS.map((symbol) => {
      const current = symbol === shown.rows[cell[0]][cell[1]];
      const state = { class: current ? "primary" : null, autofocus: current };
      return button(NAMES[symbol] ?? symbol, () => choose(symbol), state);
    });
    const body = h("div", { class: "picture-choice" }, picture, h("div", {}, choices));
    const dialog = openDialog(`What does ${cellName(cell)} show?`, body);
    dialog.addEventListener("keydown", (event) => {
      event.stopPropagation();
      const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
      if (plain && SYMBOLS.includes(event.key.toUpperCase())) choose(event.key.toUpperCase());
    });

    /** @param {string} symbol */
    function choose(symbol) {
      dialog.close();
      onCorrect(cell, symbol);
      (doubts.querySelector("button") ?? frame).focus({ preventScroll: true });
    }
  }

  /** @param {Shown} reading */
  async function show(reading) {
    if (JSON.stringify(reading) === JSON.stringify(shown)) return;
    shown = structuredClone(reading);
    const listed = shown.uncertain.slice(0, MOST_LISTED);
    const advice = listed.length
      ? `${plural(shown.uncertain.length, "unclear cell")} to check:`
      : "Each corner shows what was read. Click a cell to correct it.";
    const checks = listed.map((cell) => button(`Check ${cellName(cell)}`, () => correct(cell)));
    fill(doubts, h("p", { class: listed.length ? null : "muted" }, advice), checks);
    const picture = await photo();
    if (!signal?.aborted) drawReading(canvas, picture, shown);
  }

  return { element, show };
}

/**
 * Fill a canvas with a part of the picture, and return a pen whose unit is one cell of the board.
 * @param {HTMLCanvasElement} canvas
 * @param {Photo} photo
 * @param {number[]} part Its left, top, width and height, in cells.
 */
function drawPart(canvas, { image, box, width, height }, [left, top, across, down]) {
  const size = Math.min(2 * MOST_CELL, Math.floor(LONGEST_CANVAS / Math.max(across, down)));
  canvas.width = across * size;
  canvas.height = down * size;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(size, 0, 0, size, -left * size, -top * size);
  const [x, y] = [width / (box[2] - box[0]), height / (box[3] - box[1])];
  pen.drawImage(image, -box[0] * x, -box[1] * y, image.width * x, image.height * y);
  return pen;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Photo} photo
 * @param {Shown} shown
 */
function drawReading(canvas, photo, { rows, uncertain }) {
  const across = photo.width + 2 * MARGIN;
  const pen = drawPart(canvas, photo, [-MARGIN, -MARGIN, across, photo.height + 2 * MARGIN]);
  canvas.style.width = `clamp(${across * LEAST_CELL}px, 100%, ${across * MOST_CELL}px)`;
  const tags = Object.fromEntries([...SYMBOLS, "X", "-"].map((symbol) => [symbol, tag(symbol)]));
  rows.forEach((symbols, row) => {
    [...symbols].forEach((symbol, col) => {
      pen.drawImage(tags[symbol], col + 0.56, row + 0.54, 0.44, 0.46);
    });
  });
  for (const cell of uncertain) outline(pen, cell);
}

/** The small label for a symbol: light for an open cell, and dark for a covered one. @param {string} symbol */
function tag(symbol) {
  const canvas = h("canvas", { width: 40, height: 42 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const covered = ".FX".includes(symbol);
  pen.fillStyle = symbol === "." ? INK.covered : covered ? INK.flag : INK.open;
  pen.strokeStyle = covered ? INK.open : INK.covered;
  if (symbol === ".") pen.arc(24, 26, 9, 0, 2 * Math.PI);
  else pen.roundRect(2, 2, 36, 38, 9);
  pen.fill();
  pen.lineWidth = 2;
  pen.stroke();
  pen.fillStyle = pen.strokeStyle;
  pen.font = "bold 34px system-ui, sans-serif";
  pen.textAlign = "center";
  if (symbol !== ".") pen.fillText(symbol, 20, 33);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 */
function outline(pen, [row, col]) {
  for (const colour of [INK.covered, INK.doubt]) {
    pen.strokeStyle = colour;
    pen.lineWidth = colour === INK.doubt ? 0.09 : 0.16;
    pen.strokeRect(col, row, 1, 1);
  }
}

/**
 * @param {Photo} photo
 * @param {Cell} cell
 */
function closeUp(photo, [row, col]) {
  const canvas = h("canvas", { role: "img", "aria-label": "The cell and its neighbours" });
  const side = 2 * CLOSE_UP + 1;
  outline(drawPart(canvas, photo, [col - CLOSE_UP, row - CLOSE_UP, side, side]), [row, col]);
  return canvas;
}

/**
 * Copies the annotated board, or saves it where the page has no clipboard, as over a LAN.
 * @param {() => {position: Position, best?: Cell | null, uncertain?: Cell[]}} subject
 */
export function copyPictureButton(subject) {
  async function copy() {
    const drawn = post("picture/draw", subject()).then((response) => response.blob());
    try {
      // Safari allows the write only during the click, so it is handed the promise.
      await navigator.clipboard.write([new ClipboardItem({ "image/png": drawn })]);
      toast("Picture copied.");
    } catch {
      await drawn.then(
        (picture) => download(picture, "sapper-answer.png"),
        (error) => toast(error.message, "bad"),
      );
    }
  }
  return button("Copy picture", copy, { icon: "copy" });
}
