/** The position's size, mine total and sides. */

import { LEVELS } from "../../components/games/words.js";
import { button, field } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { changed, resized, rowsAsSeen } from "./draft.js";

/** @import { Side } from "../../lib/types.js" */
/** @import { Drafts } from "./draft.js" */

const MAX_SIDE = 255;
/** @type {Record<Side, string>} */
const SIDES = { top: "Top", right: "Right", bottom: "Bottom", left: "Left" };

/** @param {Drafts} drafts */
export function setupCard(drafts) {
  const size = () => [drafts.now.position.rows[0].length, drafts.now.position.rows.length];
  const marked = () => rowsAsSeen(drafts.now).join("").replace(/[^FX]/g, "").length;

  // Sizes wait for the whole number: on the way to 16, a width of 1 would crop the position.
  const sideLimits = { min: 1, max: MAX_SIDE, required: true };
  const width = numberBox("change", sideLimits, () => resize(width.valueAsNumber, size()[1]));
  const height = numberBox("change", sideLimits, () => resize(size()[0], height.valueAsNumber));
  const limits = { min: 0, max: MAX_SIDE ** 2, placeholder: "?" };
  const total = numberBox("input", limits, () => setTotal(total, 0));
  const left = numberBox("input", limits, () => setTotal(left, marked()));
  const sides = Object.entries(SIDES).map(([side, name]) =>
    button(name, () => switchSide(/** @type {Side} */ (side)), { value: side }),
  );
  const trust = button("Turn flags into known mines", () => {
    const rows = drafts.now.position.rows.map((row) => row.replaceAll("F", "X"));
    drafts.push(changed(drafts.now, { rows }));
  });

  const level = button(null, () => {
    drafts.push(changed(drafts.now, { mine_count: Number(level.value) }));
  });

  /** A screenshot gives no total, but a whole board of a standard size suggests one. */
  function offerLevel() {
    const { mine_count, cut, rows } = drafts.now.position;
    const found = Object.keys(LEVELS).find((name) => name.startsWith(`${size().join("x")}/`));
    const begun = rows.some((row) => /\d/.test(row));
    level.hidden = !found || !begun || typeof mine_count === "number" || !!cut?.length;
    if (!found) return;
    level.value = found.split("/")[1];
    level.textContent = `Use ${LEVELS[found]}'s ${level.value} mines`;
  }

  /** @param {number} columns @param {number} rows */
  function resize(columns, rows) {
    drafts.push(resized(drafts.now, columns, rows));
  }

  /** @param {HTMLInputElement} box @param {number} besides */
  function setTotal(box, besides) {
    const mine_count = box.value === "" ? null : box.valueAsNumber + besides;
    drafts.push(changed(drafts.now, { mine_count }), box);
  }

  /** @param {Side} side */
  function switchSide(side) {
    const cut = new Set(drafts.now.position.cut);
    if (!cut.delete(side)) cut.add(side);
    drafts.push(changed(drafts.now, { cut: [...cut] }));
  }

  function update() {
    const { mine_count = null, cut, rows } = drafts.now.position;
    const flags = marked();
    element.hidden = drafts.now.board !== null;
    left.min = String(-flags);
    showNumber(width, size()[0]);
    showNumber(height, size()[1]);
    showNumber(total, mine_count);
    showNumber(left, mine_count === null ? null : mine_count - flags);
    for (const side of sides) side.ariaPressed = String(!!cut?.some((name) => name === side.value));
    trust.hidden = !rows.some((row) => row.includes("F"));
    offerLevel();
  }

  const boxes = { Width: width, Height: height, Mines: total, "Mines left": left };
  const element = h(
    "section",
    { class: "card stack", "aria-label": "Size, mines and sides" },
    h(
      "div",
      { class: "four" },
      Object.entries(boxes).map(([name, box]) => field(name, box)),
    ),
    level,
    h(
      "div",
      { class: "field", role: "group", "aria-labelledby": "cut-sides" },
      h("span", { id: "cut-sides" }, "Cut sides (the board goes on)"),
      h("div", { class: "four" }, sides),
    ),
    trust,
  );
  return { element, update };
}

/**
 * @param {"input" | "change"} when
 * @param {Record<string, unknown>} limits
 * @param {() => void} onValid
 */
function numberBox(when, limits, onValid) {
  const box = h("input", { type: "number", inputmode: "numeric", ...limits });
  box.addEventListener(when, () => box.reportValidity() && onValid());
  return box;
}

/**
 * @param {HTMLInputElement} box
 * @param {number | null} value
 */
function showNumber(box, value) {
  // Setting the same number again would move the caret.
  if (box.value === "" || box.valueAsNumber !== value) box.value = String(value ?? "");
}
