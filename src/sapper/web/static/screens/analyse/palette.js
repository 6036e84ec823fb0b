/** The tools: what a click on the board does. A brush is the native symbol that it paints. */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";

/** @import { Child } from "../../lib/dom.js" */

export const WHY = "why";
export const OPEN = "open";

/** The brush that each key paints with. `-` is taken: it zooms. @type {Record<string, string>} */
export const KEYS = {
  ...Object.fromEntries([..."012345678"].map((digit) => [digit, digit])),
  ".": ".",
  f: "F",
  x: "X",
  n: "-",
};

/** @param {string} kind @param {Child} face */
const swatch = (kind, face) => h("span", { class: `swatch ${kind}`, "aria-hidden": true }, face);

/**
 * @param {string} digit
 * @returns {[string, string, Child]}
 */
function numberTool(digit) {
  const face = swatch("", digit);
  if (digit !== "0") face.style.color = `var(--number-${digit})`;
  return [digit, digit, face];
}

/** @returns {[string, string, Child][]} Each tool, its name and its face. */
const tools = () => [
  [WHY, "Ask why", [icon("help"), "Ask why"]],
  [OPEN, "Open a cell", "Open"],
  [".", "Covered (.)", swatch("covered", "")],
  ["F", "Flag (F)", swatch("covered flag", icon("flag"))],
  ["X", "Known mine (X)", swatch("mine", icon("mine"))],
  ["-", "Open, with no number given (N)", swatch("", "–")],
  ...[..."012345678"].map(numberTool),
];

export function palette() {
  const options = tools().map(([value, name, face]) => {
    const input = h("input", { type: "radio", name: "tool", value, "aria-label": name });
    return { input, label: h("label", { title: name }, input, face) };
  });
  const role = { role: "radiogroup", "aria-label": "What a click on the board does" };
  const labels = options.map(({ label }) => label);
  const option = (/** @type {string} */ tool) => options.find(({ input }) => input.value === tool);

  return {
    element: h("div", { class: "segmented palette", ...role }, labels),
    get tool() {
      return options.find(({ input }) => input.checked)?.input.value ?? WHY;
    },
    set tool(tool) {
      for (const { input } of options) input.checked = input.value === tool;
    },
    /** Cells can be opened only on a board whose mines are known. @param {boolean} known */
    offerOpening(known) {
      option(OPEN)?.label.toggleAttribute("hidden", !known);
      if (!known && this.tool === OPEN) this.tool = WHY;
    },
  };
}
