/** The deductions that this player misses most, each linked to practice. */

import { call } from "../../lib/api.js";
import { waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { href } from "../../lib/router.js";

/** @typedef {{rule: string, label: string, count: number}} Miss */

/**
 * @param {object} mode
 * @param {AbortSignal} signal
 */
export function missedCard(mode, signal) {
  const note = h("div", { class: "muted small" }, waiting("Reviewing your games…"));
  const list = h("ol", { class: "missed" });
  const card = h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Deductions you miss"),
    note,
    list,
  );

  async function follow() {
    /** @type {{rules: Miss[], reviewed: number, waiting: number}} */
    const found = await call("history/missed", mode, { signal });
    const { rules, reviewed } = found;
    fill(
      list,
      rules.map((miss) => item(miss, rules[0].count)),
    );
    if (!found.waiting) return fill(note, summary(rules.length > 0, reviewed));
    fill(note, h("p", {}, `Reviewing your games: ${reviewed} of ${reviewed + found.waiting}…`));
    if (card.isConnected) await follow();
  }

  follow().catch((error) => fill(note, error.message));
  return card;
}

/**
 * @param {boolean} any
 * @param {number} games
 */
function summary(any, games) {
  if (games === 0) return "Finish a game to find out.";
  const latest = games === 1 ? "your last game" : `your last ${plural(games, "game")}`;
  return any ? `What was there to see when you guessed, in ${latest}.` : `None in ${latest}.`;
}

/**
 * @param {Miss} miss
 * @param {number} most
 */
function item({ rule, label, count }, most) {
  const bar = h("i");
  bar.style.width = `${(100 * count) / most}%`;
  const link = { href: href("practice", { kind: rule }), "aria-label": `Practise: ${label}` };
  return h(
    "li",
    {},
    h("span", { class: "name" }, label),
    h("span", { class: "bar" }, bar),
    h("b", { class: "number" }, count),
    h("a", link, "Practise"),
  );
}
