/**
 * What is being analysed, and the edits that make one draft from another.
 *
 * @typedef {object} Draft
 * @property {Position} position
 * @property {string | null} board The share code of the mines behind it, if they are known.
 * @property {Cell[]} uncertain Cells of a picture that may be misread, and count as covered.
 * @property {{summary: string, notes: string[]} | null} source What was read.
 * @property {{file: Blob, box: number[], likeliest: string[]} | null} picture
 */

/** @import { Cell, Position } from "../../lib/types.js" */

const UNDO_LIMIT = 500;

/**
 * @param {number} width
 * @param {number} height
 * @param {number | null} mines
 * @returns {Draft}
 */
export function blank(width, height, mines = null) {
  const position = { rows: Array(height).fill(".".repeat(width)), mine_count: mines };
  return { position, board: null, uncertain: [], source: null, picture: null };
}

/** @param {Draft} draft */
export function isBlank({ position, board }) {
  return !board && !position.start && position.rows.every((row) => /^\.+$/.test(row));
}

/**
 * A board's mines say nothing about a position that has been changed by hand.
 * @param {Draft} draft
 * @param {Partial<Position>} changes
 * @returns {Draft}
 */
export function changed(draft, changes) {
  return { ...draft, board: null, position: { ...draft.position, ...changes } };
}

/**
 * The same draft, if the cell already shows this symbol beyond doubt.
 * @param {Draft} draft
 * @param {Cell} cell
 * @param {string} symbol
 * @returns {Draft}
 */
export function painted(draft, [row, col], symbol) {
  const { rows, labels } = draft.position;
  const elsewhere = (/** @type {[number, number, string?]} */ [r, c]) => r !== row || c !== col;
  const uncertain = draft.uncertain.filter(elsewhere);
  const old = rows[row][col];
  if (old === symbol && uncertain.length === draft.uncertain.length) return draft;
  const line = rows[row].slice(0, col) + symbol + rows[row].slice(col + 1);
  const onlyNoted = /^[.F]{2}$/.test(old + symbol);
  const next = changed(draft, {
    rows: rows.map((each, index) => (index === row ? line : each)),
    labels: onlyNoted ? labels : labels?.filter(elsewhere),
    start: onlyNoted ? draft.position.start : null,
  });
  return { ...next, uncertain, board: onlyNoted ? draft.board : null };
}

/**
 * @param {Draft} draft
 * @param {number} width
 * @param {number} height
 * @returns {Draft}
 */
export function resized(draft, width, height) {
  const { rows, labels } = draft.position;
  const inside = (/** @type {[number, number, string?]} */ [r, c]) => r < height && c < width;
  const line = (/** @type {number} */ row) => (rows[row] ?? "").padEnd(width, ".").slice(0, width);
  const next = changed(draft, {
    rows: Array.from({ length: height }, (_, row) => line(row)),
    labels: labels?.filter(inside),
  });
  return { ...next, uncertain: draft.uncertain.filter(inside), picture: null };
}

/** The rows as they were seen: a doubtful cell has its likeliest reading. @param {Draft} draft */
export function rowsAsSeen({ position, uncertain, picture }) {
  if (!picture || uncertain.length === 0) return position.rows;
  const cells = position.rows.map((row) => [...row]);
  for (const [row, col] of uncertain) cells[row][col] = picture.likeliest[row][col];
  return cells.map((row) => row.join(""));
}

/** The draft in view, with undo and redo. */
export class Drafts {
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  onChange = () => {};
  /** @type {unknown} */
  #stroke = null;

  /** @param {Draft} first */
  constructor(first) {
    this.now = first;
  }

  /**
   * @param {Draft} draft
   * @param {unknown} [stroke] Edits in a row with the same stroke are undone together.
   */
  push(draft, stroke = null) {
    if (draft === this.now) return;
    if (!stroke || stroke !== this.#stroke) this.past = [...this.past.slice(-UNDO_LIMIT), this.now];
    [this.now, this.future, this.#stroke] = [draft, [], stroke];
    this.onChange();
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  #move(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.now);
    [this.now, this.#stroke] = [draft, null];
    this.onChange();
  }
}
