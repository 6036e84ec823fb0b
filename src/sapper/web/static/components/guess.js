/**
 * The best guess and its rivals, numbered alike in a table and on the board.
 *
 * @typedef {object} Candidate
 * @property {Cell} cell
 * @property {number} safety
 * @property {number | null} progress
 * @property {number | null} win_probability
 * @property {boolean} optimal The chance of winning is exact.
 *
 * @typedef {{moves: Candidate[], reason: string | null, exact: boolean}} Guess Best first.
 */

import { fill, h } from "../lib/dom.js";
import { cellName, chanceText } from "../lib/format.js";

/** @import { Board } from "../board/board.js" */
/** @import { Cell } from "../lib/types.js" */

const MOST_SHOWN = 4;
const COLUMNS = {
  Safe: "The chance that the cell holds no mine",
  Progress: "The chance of a provably safe cell afterwards",
  Win: "The chance of winning from here",
};

/**
 * @param {number | null} chance
 * @param {boolean} exact
 */
function figure(chance, exact) {
  return chance === null ? "–" : chanceText(chance, exact);
}

/**
 * It owns the board's highlights from `show`, given the answer of `analysis/guess`, to `clear`.
 * @param {{board: Board}} options
 */
export function guessCard({ board }) {
  const element = h("section", { class: "stack", "aria-label": "Best guess", hidden: true });

  /** @param {Cell} cell */
  function name([row, col]) {
    const label = board.state.view.position.labels?.find(([r, c]) => r === row && c === col);
    return label?.[2] ?? cellName([row, col]);
  }

  /**
   * @param {Candidate[]} moves
   * @param {boolean} exact
   */
  function table(moves, exact) {
    const heads = Object.entries(COLUMNS).map(([text, title]) =>
      h("th", { class: "number", title }, text),
    );
    const rows = moves.map((move, rank) => {
      const figures = [
        figure(move.safety, exact),
        figure(move.progress, exact),
        figure(move.win_probability, move.optimal),
      ];
      return h(
        "tr",
        { onclick: () => board.reveal([move.cell]) },
        h(
          "th",
          { scope: "row" },
          h("span", { class: "muted" }, `${rank + 1}\u00a0`),
          name(move.cell),
        ),
        figures.map((text) => h("td", { class: "number" }, text)),
      );
    });
    return h(
      "table",
      { class: "compact" },
      h("thead", {}, h("tr", {}, h("th", {}, "Cell"), heads)),
      h("tbody", {}, rows),
    );
  }

  return {
    element,

    /** @param {Guess} guess */
    show({ moves: all, reason, exact }) {
      const moves = all.slice(0, MOST_SHOWN);
      const [best] = moves;
      const verdict = `The best ${best.safety === 1 && exact ? "move" : "guess"} is ${name(best.cell)}.`;
      const rough = !exact || moves.some((move) => move.win_probability !== null && !move.optimal);
      const legend = `Progress is the chance of a proved move next.${rough ? " ~ marks an estimate." : ""}`;
      fill(
        element,
        h("p", {}, h("b", {}, verdict), reason && ` ${reason}`),
        table(moves, exact),
        h("p", { class: "muted small" }, legend),
      );
      element.hidden = false;
      board.show({
        highlights: moves.map(({ cell }, rank) => ({
          cells: [cell],
          tone: rank ? "doubt" : "focus",
          label: String(rank + 1),
        })),
      });
      board.reveal([best.cell]);
    },

    clear() {
      if (!element.hidden) board.show({ highlights: [] });
      element.hidden = true;
    },
  };
}
