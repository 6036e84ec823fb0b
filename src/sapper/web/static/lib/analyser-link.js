/** The address that reopens a position. `formats/links.py` reads it. */

/** @import { Position } from "./types.js" */

/**
 * For `go("analyse", params)` and `href`.
 * @param {Position} position
 * @param {string | null} [board] The share code of the mines behind it, if they are known.
 * @returns {Record<string, string>}
 */
export function analyserParams({ rows, mine_count, cut, start, labels }, board) {
  const extras = Object.entries({
    cut: cut?.join(),
    start,
    labels: labels?.map((label) => label.join(".")).join("_"),
    board,
  }).filter(([, value]) => value);
  // `mines` is there even when empty: forums drop the dots at the end of a link.
  return { rows: rows.join("_"), mines: String(mine_count ?? ""), ...Object.fromEntries(extras) };
}
