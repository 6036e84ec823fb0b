/** Highlights: an outline around each set of cells, in an SVG whose unit is one cell. */

import { svg } from "../lib/dom.js";

/** @import { Cell } from "../lib/types.js" */
/** @import { Highlight } from "./state.js" */

/** Sets that overlap are inset by different amounts, so that each stays visible. */
const INSETS = {
  a: 0.04,
  b: 0.12,
  c: 0.08,
  safe: 0.07,
  mine: 0.07,
  conflict: 0.06,
  doubt: 0.07,
  focus: 0.04,
};
const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/**
 * @param {Cell[]} cells
 * @param {number} inset
 */
function border(cells, inset) {
  const members = new Set(cells.map(String));
  const has = (/** @type {number[]} */ ...cell) => members.has(String(cell));
  let path = "";
  for (const [row, col] of cells) {
    for (const [down, across] of SIDES) {
      if (has(row + down, col + across)) continue;
      const [from, to] = [-1, 1].map((way) => {
        const [dr, dc] = [across * way, down * way];
        const turnsOut = has(row + dr + down, col + dc + across);
        const reach = 0.5 + (has(row + dr, col + dc) ? (turnsOut ? inset : 0) : -inset);
        const x = col + 0.49 + across * (0.5 - inset) + dc * reach;
        const y = row + 0.49 + down * (0.5 - inset) + dr * reach;
        return `${x.toFixed(2)} ${y.toFixed(2)}`;
      });
      path += `M${from}L${to}`;
    }
  }
  return path;
}

/** @param {Highlight} highlight */
export function outline({ cells, tone, label }) {
  const wash = cells.map(([row, col]) => `M${col} ${row}h1v1h-1z`).join("");
  return svg(
    "g",
    { class: `highlight tone-${tone}` },
    svg("path", { class: "wash", d: wash }),
    svg("path", { class: "edge", d: border(cells, INSETS[tone]) }),
    label && cells.length > 0 && tag(cells[0], label),
  );
}

/**
 * @param {Cell} cell
 * @param {string} label
 */
function tag([row, col], label) {
  // Drawn large and scaled down, since browsers refuse to set type under a minimum size.
  const transform = `translate(${col + 0.2} ${row + 0.2}) scale(0.02)`;
  return svg("g", { transform }, svg("circle", { r: 11 }), svg("text", { y: 5.5 }, label));
}
