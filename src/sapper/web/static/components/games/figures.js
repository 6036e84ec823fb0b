/** Named numbers, side by side. */

import { h } from "../../lib/dom.js";

/** @param {Record<string, string | number>} values */
export function figures(values) {
  const pairs = Object.entries(values).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "figures" }, pairs);
}
