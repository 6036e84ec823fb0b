/** Risk over the game. The chart is also the scrubber. */

import { h, svg, useStyles } from "../../lib/dom.js";
import { JUDGEMENTS } from "./story.js";

/** @import { Review } from "./story.js" */

await useStyles(import.meta.resolve("./chart.css"));

/**
 * @param {Review} review
 * @param {(place: number) => void} onScrub
 */
export function riskChart({ moves, survival }, onScrub) {
  const x = (/** @type {number} */ place) => (100 * place) / moves.length;
  let alive = 1;
  let line = "M0 0";
  const stems = [];
  for (const [place, { risk, judgement }] of moves.entries()) {
    if (!risk) continue;
    alive *= 1 - risk;
    line += `H${x(place)}V${100 * (1 - alive)}`;
    const stem = h("i", { class: `stem tone-${JUDGEMENTS[judgement].tone}` });
    stem.classList.toggle("mistake", moves[place].mistake);
    Object.assign(stem.style, { left: `${x(place)}%`, height: `${100 * risk}%` });
    stems.push(stem);
  }
  const curve = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    svg("path", { class: "rule", d: "M0 0H100M0 50H100M0 100H100" }),
    survival !== null && svg("path", { class: "area", d: `${line}H100V100H0Z` }),
    survival !== null && svg("path", { class: "line", d: `${line}H100` }),
  );
  const needle = h("i", { class: "needle" });
  const range = { type: "range", min: 0, max: moves.length, "aria-label": "Move" };
  const slider = h("input", { ...range, oninput: () => onScrub(slider.valueAsNumber) });
  const scale = ["100%", "50%", "0"].map((text) => h("span", {}, text));
  const key = h(
    "figcaption",
    { class: "row small muted" },
    h("span", { class: "key survival" }, "Chance of surviving so far"),
    h("span", { class: "key tone-focus" }, "Risk of a sound guess"),
    h("span", { class: "key mistake tone-mine" }, "Risk of a mistake"),
  );
  const plot = h("div", { class: "plot" }, curve, needle, stems, slider);
  const axis = h("div", { class: "scale", "aria-hidden": true }, scale);

  return {
    element: h("figure", { class: "risk-chart" }, axis, plot, survival !== null && key),

    /** @param {number} place */
    show(place) {
      const move = moves[place];
      slider.value = String(place);
      slider.ariaValueText = move ? `${place + 1}: ${JUDGEMENTS[move.judgement].name}` : "The end";
      needle.style.left = `${x(place)}%`;
    },
  };
}
