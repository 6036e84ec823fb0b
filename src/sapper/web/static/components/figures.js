/** Named numbers, side by side. */

import { h } from "../lib/dom.js";

/** Players' jargon, for those who are new to it. @type {Record<string, string>} */
export const MEANINGS = {
  Time: "From the first click, less pauses",
  "3BV": "The fewest left clicks that clear the board",
  "3BV/s": "Speed: 3BV solved in a second",
  Clicks: "Wasted ones included",
  IOE: "Efficiency: 3BV solved by a click",
  Openings: "Areas of empty cells",
  Islands: "Groups of numbers that no opening reveals",
};

/** @param {Record<string, string | number>} values */
export function figures(values) {
  const pairs = Object.entries(values).map(([name, value]) =>
    h("div", { title: MEANINGS[name] }, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "figures" }, pairs);
}
