/** An analysis in a few sentences. */

import { h } from "../../lib/dom.js";
import { percent, plural } from "../../lib/format.js";

/** @import { Analysis, Position } from "../../lib/types.js" */

/**
 * @param {Position} position
 * @param {Analysis} analysis
 * @param {number} unclear How many cells of a screenshot are in doubt.
 */
export function verdict(position, analysis, unclear) {
  const found = analysis.mines.filter(([row, col]) => position.rows[row][col] !== "X");
  const [text, tone] = headline(position, analysis, unclear);
  const proved = found.length > 0 && `${plural(found.length, "mine")} proved. `;
  const check = "check the screenshot below. No answer rests on an unclear cell.";
  return [
    h("p", { class: `notice headline ${tone}` }, text),
    unclear > 0 && h("p", { class: "notice warn" }, `${plural(unclear, "unclear cell")}: ${check}`),
    h("p", { class: "muted small" }, proved, basis(position, analysis)),
  ];
}

/**
 * Whether every covered cell is a proved mine.
 * @param {Position} position
 * @param {Analysis} analysis
 */
export function isCleared({ rows }, { mines }) {
  return rows.join("").replace(/[^.FX]/g, "").length === mines.length;
}

/**
 * @param {Position} position
 * @param {Analysis} analysis
 * @param {number} unclear
 */
function headline(position, analysis, unclear) {
  const { safe, first_click, too_wide } = analysis;
  if (first_click) return ["The first click is safe anywhere.", "good"];
  if (safe.length === 1) return ["1 cell is safe.", "good"];
  if (safe.length) return [`${plural(safe.length, "cell")} are safe.`, "good"];
  if (isCleared(position, analysis)) return ["Cleared: only mines are left.", "good"];
  if (too_wide || unclear) return ["No safe cell was found.", "warn"];
  if (analysis.exact) return ["No cell is safe: a guess is forced.", "warn"];
  return ["These clues alone prove no cell safe.", "warn"];
}

/**
 * @param {Position} position
 * @param {Analysis} analysis
 */
function basis({ mine_count, cut = [] }, { density, too_wide }) {
  const walls = cut.length ? "" : " Every side is taken to be a wall.";
  if (too_wide) return `Too wide to count in full: the odds are estimates.${walls}`;
  if (!density) return `The odds are exact, for ${plural(mine_count ?? 0, "mine")}.${walls}`;
  const why = cut.length ? "With a cut side" : "With no mine total";
  const share = percent(density, { digits: 0 });
  return `${why}, the odds are estimates that take ${share} of cells to be mines.${walls}`;
}
