/**
 * What a board shows, and what each cell should therefore look like and be called.
 *
 * @typedef {object} Highlight An outline around a set of cells.
 * @property {Cell[]} cells
 * @property {"a" | "b" | "c" | "safe" | "mine" | "conflict" | "doubt" | "focus"} tone
 * @property {string} [label] A character or two, on the first cell's corner.
 *
 * @typedef {object} View
 * @property {Position} position Rows may also hold `*` (mine shown after a loss), `!` (the
 *   fatal mine) and `W` (wrong flag).
 * @property {(Pick<Analysis, "safe" | "mines"> & Partial<Analysis>) | null} analysis Ticks and
 *   mines on certain cells and, if it has `probability`, odds on the rest.
 * @property {Highlight[]} highlights
 */

import { cellName, percent } from "../lib/format.js";

/** @import { Analysis, Cell, Position } from "../lib/types.js" */

/** @type {Record<string, string>} */
const WORDS = {
  ".": "covered",
  F: "flagged",
  X: "known mine",
  "-": "open",
  0: "empty",
  "*": "mine",
  "!": "exploded mine",
  W: "wrong flag",
};
const VERDICTS = /** @type {const} */ (["", "safe", "mine"]);

export class BoardState {
  /** @type {View} */
  view = { position: { rows: ["."] }, analysis: null, highlights: [] };
  /** The keyboard's place. @type {Cell} */
  cursor = [0, 0];
  /** @type {Set<number>} */
  pressed = new Set();
  /** Released, and waiting for the answer. @type {Set<number>} */
  settling = new Set();
  /** @type {Map<number, string>} */
  #labels = new Map();
  /** @type {Map<number, string>} */
  #overlays = new Map();
  #verdicts = new Uint8Array();

  get width() {
    return this.view.position.rows[0].length;
  }

  get height() {
    return this.view.position.rows.length;
  }

  /** @param {Partial<View>} changes */
  update(changes) {
    this.view = { ...this.view, ...changes };
    const { position, analysis } = this.view;
    this.#labels = new Map(position.labels?.map(([r, c, text]) => [this.index([r, c]), text]));
    this.#verdicts = new Uint8Array(this.width * this.height);
    for (const cell of analysis?.safe ?? []) this.#verdicts[this.index(cell)] = 1;
    for (const cell of analysis?.mines ?? []) this.#verdicts[this.index(cell)] = 2;
    this.#overlays.clear();
    this.cursor = this.clamp(this.cursor);
  }

  /** @param {Cell} cell */
  index([row, col]) {
    return row * this.width + col;
  }

  /**
   * @param {Cell} cell
   * @returns {Cell} The nearest cell of the board.
   */
  clamp([row, col]) {
    return [
      Math.max(0, Math.min(row, this.height - 1)),
      Math.max(0, Math.min(col, this.width - 1)),
    ];
  }

  /** @param {Cell} cell */
  symbol([row, col]) {
    return this.view.position.rows[row]?.[col] ?? "";
  }

  /** @param {Cell} cell */
  isCovered(cell) {
    const symbol = this.symbol(cell);
    return symbol === "." || symbol === "F";
  }

  /** @param {Cell} cell */
  verdict(cell) {
    return VERDICTS[this.#verdicts[this.index(cell)]];
  }

  /** The chance of a mine, if the overlay gives one. @param {Cell} cell */
  chance([row, col]) {
    const { analysis } = this.view;
    return analysis?.first_click ? null : (analysis?.probability?.[row]?.[col] ?? null);
  }

  /**
   * All that decides a cell's picture, as `symbol|overlay|label`.
   * @param {Cell} cell
   */
  look(cell) {
    const index = this.index(cell);
    const symbol = this.symbol(cell);
    if (symbol === "." && (this.pressed.has(index) || this.settling.has(index))) return "pressed";
    if (!this.isCovered(cell)) return symbol;
    const label = this.#labels.get(index);
    return `${symbol}|${this.verdict(cell) || this.#overlay(this.chance(cell))}|${label ?? ""}`;
  }

  /** Remembered, since most cells of a large board have the same odds. @param {number | null} chance */
  #overlay(chance) {
    if (chance === null) return "";
    if (!this.#overlays.has(chance)) {
      const odds = percent(chance, { digits: 0 }).slice(0, -1);
      const rough = /^\d/.test(odds) && this.view.analysis?.exact === false;
      this.#overlays.set(chance, rough ? `~${odds}` : odds);
    }
    return this.#overlays.get(chance);
  }

  /** What a screen reader says. @param {Cell} cell */
  describe(cell) {
    const symbol = this.symbol(cell);
    const parts = [cellName(cell), this.#labels.get(this.index(cell)), WORDS[symbol] ?? symbol];
    if (this.isCovered(cell)) parts.push(this.describeOdds(cell));
    return parts.filter(Boolean).join(", ");
  }

  /** @param {Cell} cell */
  describeOdds(cell) {
    const [verdict, chance] = [this.verdict(cell), this.chance(cell)];
    if (verdict) return `proved ${verdict}`;
    if (chance === null) return "";
    return `${this.view.analysis?.exact === false ? "about " : ""}${percent(chance)} chance of a mine`;
  }
}
