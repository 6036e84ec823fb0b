/**
 * Small charts of how the latest games went.
 *
 * @typedef {object} Period A run of games. The means are over its wins.
 * @property {number} started
 * @property {number} games
 * @property {number} wins
 * @property {number | null} seconds
 * @property {number | null} bbbv_per_second
 *
 * @typedef {object} Measure
 * @property {string} name
 * @property {(period: Period) => number | null} of
 * @property {(value: number) => string} text
 */

import { day, decimal } from "../../components/games/words.js";
import { h, svg } from "../../lib/dom.js";
import { clockTime, plural } from "../../lib/format.js";

/** @type {Measure[]} */
const MEASURES = [
  { name: "Win rate", of: (p) => p.wins / p.games, text: (v) => `${Math.round(100 * v)}%` },
  { name: "Time to win", of: (p) => p.seconds, text: (v) => clockTime(v, 1) },
  { name: "3BV/s", of: (p) => p.bbbv_per_second, text: decimal },
];

/** @param {Period[]} periods */
export function trends(periods) {
  const ready = periods.length > 1;
  const note = ready
    ? `Each point is ${plural(periods[0].games, "game")}`
    : "They show after ten games without help.";
  const charts = MEASURES.map((measure) => chart(measure, periods));
  return h(
    "section",
    { class: "card stack wide" },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, "Trends"),
      h("p", { class: "muted small" }, note),
    ),
    ready && h("div", { class: "trends" }, charts),
  );
}

/**
 * @param {Measure} measure
 * @param {Period[]} periods
 */
function chart({ name, of, text }, periods) {
  const known = periods.flatMap((period, index) => {
    const value = of(period);
    return value === null ? [] : [{ period, value, x: (100 * index) / (periods.length - 1) }];
  });
  if (!known.length) return null;
  const values = known.map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const y = (/** @type {number} */ value) =>
    high > low ? (100 * (high - value)) / (high - low) : 50;
  const line = `M${known.map(({ x, value }) => `${x} ${y(value)}`).join("L")}`;
  const dots = known.map(({ period, value, x }) => {
    const dot = h("i", { title: `${text(value)}, from ${day(period.started)}` });
    Object.assign(dot.style, { left: `${x}%`, top: `${y(value)}%` });
    return dot;
  });
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "rule", d: "M0 0H100M0 100H100" }),
    svg("path", { class: "area", d: `${line}V100H${known[0].x}Z` }),
    svg("path", { class: "line", d: line }),
  );
  const label = `${name}, oldest first: ${values.map(text).join(", ")}`;
  const bounds = (high > low ? [high, low] : []).map((value) => h("span", {}, text(value)));
  const days = [periods[0], periods[periods.length - 1]].map((p) => h("span", {}, day(p.started)));
  return h(
    "figure",
    { class: "trend" },
    h(
      "figcaption",
      {},
      h("span", { class: "muted" }, name),
      h("b", {}, text(values[values.length - 1])),
    ),
    h("div", { class: "bounds", "aria-hidden": true }, bounds),
    h("div", { class: "plot", role: "img", "aria-label": label }, picture, dots),
    h("div", { class: "days", "aria-hidden": true }, days),
  );
}
