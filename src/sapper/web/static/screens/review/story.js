/**
 * A review as the server sends it, and the board at each point of it.
 *
 * A *place* is a number of moves made. At each but the last, the board is as the next move met it.
 *
 * @typedef {object} Move
 * @property {"open" | "flag" | "chord"} kind
 * @property {Cell} cell
 * @property {number} seconds
 * @property {keyof typeof JUDGEMENTS} judgement
 * @property {boolean} mistake
 * @property {number | null} risk
 * @property {boolean} exact
 * @property {string} text
 * @property {Proof} [safe_proof]
 * @property {Proof} [mine_proof]
 * @property {Rating} [played]
 * @property {Rating} [best]
 *
 * @typedef {{cell: Cell, safety: number, win_probability: number, optimal: boolean}} Rating
 *
 * @typedef {object} Review
 * @property {Mode} mode
 * @property {string} board Its share code.
 * @property {"playing" | "won" | "lost"} status
 * @property {string} verdict
 * @property {number | null} survival
 * @property {number} mistakes
 * @property {Move[]} moves
 * @property {string[]} final_rows
 * @property {number[][]} opened_by For each cell, the move that opened it, or -1.
 * @property {number} seconds
 * @property {number} bbbv
 * @property {number} solved_bbbv
 * @property {number | null} bbbv_per_second
 * @property {number | null} ioe
 * @property {number} openings
 * @property {number} islands
 * @property {{left: number, right: number, chord: number}} clicks
 * @property {number} [started]
 * @property {string[]} [marks]
 */

import { chanceText } from "../../lib/format.js";

/** @import { Highlight } from "../../board/state.js" */
/** @import { Mode } from "../../components/games/words.js" */
/** @import { Proof } from "../../components/proof/frames.js" */
/** @import { Cell, Position } from "../../lib/types.js" */

/** Each judgement's name, its sign, after the custom of chess, and its colour. */
export const JUDGEMENTS = /** @type {const} */ ({
  "first-click": { name: "First click", sign: "✓", tone: "safe" },
  flag: { name: "Flag", sign: "", tone: "focus" },
  safe: { name: "Safe move", sign: "✓", tone: "safe" },
  "forced-guess": { name: "Forced guess", sign: "=", tone: "focus" },
  "early-guess": { name: "Unavoidable guess", sign: "=", tone: "focus" },
  "poor-guess": { name: "Poor guess", sign: "?!", tone: "doubt" },
  "needless-guess": { name: "Needless guess", sign: "?", tone: "mine" },
  "proved-mine": { name: "Proved mine", sign: "??", tone: "mine" },
  "wrong-flag": { name: "Chord on a wrong flag", sign: "??", tone: "mine" },
  unjudged: { name: "Not judged", sign: "~", tone: "focus" },
});

/**
 * @param {Review} review
 * @param {number} place
 * @returns {Position}
 */
export function positionAt({ mode, moves, final_rows, opened_by }, place) {
  const mine_count = mode.size.mines;
  if (place === moves.length) return { rows: final_rows, mine_count };
  const cells = opened_by.map((row, r) =>
    row.map((move, c) => (move >= 0 && move < place ? final_rows[r][c] : ".")),
  );
  for (const { kind, cell } of moves.slice(0, place)) {
    const [r, c] = cell;
    if (kind === "flag" && ".F".includes(cells[r][c]))
      cells[r][c] = cells[r][c] === "F" ? "." : "F";
  }
  return { rows: cells.map((row) => row.join("")), mine_count, start: mode.start };
}

/**
 * The cell played, and the one that should have been.
 * @param {Move | undefined} move
 * @returns {Highlight[]}
 */
export function highlightsOf(move) {
  if (!move) return [];
  const { sign, tone } = JUDGEMENTS[move.judgement];
  const better = move.safe_proof?.cell ?? (move.mistake ? move.best?.cell : undefined);
  /** @type {Highlight[]} */
  const instead = better ? [{ cells: [better], tone: "safe", label: move.best ? "!" : "✓" }] : [];
  return [...instead, { cells: [move.cell], tone, label: move.risk === 0 ? undefined : sign }];
}

/** @param {Move} move */
export function riskOf({ risk, exact }) {
  return risk === null ? "" : chanceText(risk, exact);
}
