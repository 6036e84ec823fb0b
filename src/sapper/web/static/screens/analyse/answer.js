/** What Sapper says about the draft: odds on the board, a verdict, and advice. */

import { latest } from "../../lib/api.js";
import { button, waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { cellName } from "../../lib/format.js";
import { Turns } from "../../lib/turns.js";
import { advice } from "./advice.js";
import { isCleared, verdict } from "./verdict.js";

/** @import { Board } from "../../board/board.js" */
/** @import { ApiError } from "../../lib/api.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Analysis, Cell } from "../../lib/types.js" */
/** @import { Draft } from "./draft.js" */

const STALE_MS = 100; // the old odds stay this long, so that painting does not flicker
const MOST_FLAGS_LISTED = 4;

/**
 * @param {object} options
 * @param {Board} options.board
 * @param {(analysis: Analysis | null) => void} options.onSettled Null if there are no odds.
 */
export function answerCard({ board, onSettled }) {
  /** @type {Draft} */
  let draft;
  /** The odds of this very draft, once they have come. @type {Analysis | null} */
  let analysis = null;
  let impossible = false;
  let counting = false;
  let staleTimer = 0;
  const questions = new Turns(() => !counting);

  const summary = h("div", { class: "stack", role: "status" });
  const flags = h("div", { class: "row" });
  const offer = button("Show the next move", advise, { icon: "bulb", hidden: true });
  const reasons = advice(board);
  const parts = [summary, flags, offer, ...reasons.elements];
  const element = h("section", { class: "card stack answer", "aria-label": "Answer" }, parts);
  const handlers = { onAnswer: showOdds, onError: showFault, signal: board.signal };
  const odds = latest("analysis/odds", handlers);

  /** @param {Analysis} counted */
  function showOdds(counted) {
    clearTimeout(staleTimer);
    analysis = withoutDoubtfulCells(counted, draft.uncertain);
    board.show({ analysis });
    fill(summary, verdict(draft.position, analysis, draft.uncertain.length));
    const wrong = analysis.safe.filter((cell) => board.state.symbol(cell) === "F");
    const listed = analysis.first_click ? [] : wrong.slice(0, MOST_FLAGS_LISTED);
    fill(
      flags,
      listed.map((cell) => button(`Wrong flag at ${cellName(cell)}`, () => explain(cell))),
    );
    offer.hidden = !hasMove();
    settle();
  }

  /** @param {ApiError} error */
  function showFault(error) {
    withdraw(h("p", { class: "notice bad" }, error.message));
    impossible = true;
    board.show({ highlights: marks(error.details.clues) });
    settle();
  }

  function settle() {
    counting = false;
    onSettled(analysis);
    questions.release();
  }

  /** @param {Child} instead */
  function withdraw(instead) {
    clearTimeout(staleTimer);
    board.show({ analysis: null });
    fill(summary, instead);
    fill(flags);
    offer.hidden = true;
  }

  /**
   * @param {Cell[]} conflict
   * @returns {import("../../board/state.js").Highlight[]}
   */
  function marks(conflict = []) {
    return [
      { cells: draft.uncertain, tone: "doubt" },
      { cells: conflict, tone: "conflict" },
    ];
  }

  /** No guess is advised while a cell is unclear: checking it may make the guess needless. */
  function hasMove() {
    if (!analysis) return false;
    if (draft.uncertain.length) return analysis.safe.length > 0;
    return !isCleared(draft.position, analysis);
  }

  /** Prove the easiest safe cell, or else weigh the guesses. */
  function advise() {
    if (!analysis || !hasMove()) return;
    reasons.clear();
    offer.hidden = true;
    // The very easiest proof might be of an unclear cell.
    const cell = draft.uncertain.length ? analysis.safe[0] : null;
    if (analysis.safe.length) reasons.prove(draft.position, cell);
    else reasons.guess(draft.position);
  }

  /** @param {Cell} cell */
  function explain(cell) {
    if (impossible) return;
    reasons.clear();
    board.show({ highlights: marks() });
    offer.hidden = !hasMove();
    if (analysis && board.state.describeOdds(cell) && !board.state.verdict(cell)) {
      reasons.say(`${board.state.describe(cell)}.`);
    } else {
      reasons.prove(draft.position, cell);
    }
  }

  return {
    element,
    advise,

    /** @param {Cell} cell */
    explain(cell) {
      questions.take(() => explain(cell));
    },

    get best() {
      return reasons.best;
    },

    /**
     * @param {Draft} next
     * @param {Child} [instead] Shown in place of an analysis.
     */
    show(next, instead) {
      const { rows } = next.position;
      const reshaped = rows.length !== board.state.height || rows[0].length !== board.state.width;
      [draft, analysis, impossible, counting] = [next, null, false, !instead];
      questions.drop();
      reasons.clear();
      board.show({
        position: draft.position,
        highlights: marks(),
        ...(reshaped && { analysis: null }),
      });
      clearTimeout(staleTimer);
      if (instead) {
        odds.cancel();
        return withdraw(instead);
      }
      staleTimer = setTimeout(() => withdraw(waiting("Counting layouts…")), STALE_MS);
      odds.ask({ position: draft.position });
    },
  };
}

/**
 * An unclear cell counts as covered, but may be open: it is no move to advise.
 * @param {Analysis} analysis
 * @param {Cell[]} uncertain
 * @returns {Analysis}
 */
function withoutDoubtfulCells(analysis, uncertain) {
  const doubtful = new Set(uncertain.map(String));
  for (const [row, col] of uncertain) analysis.probability[row][col] = null;
  const clear = (/** @type {Cell} */ cell) => !doubtful.has(String(cell));
  return { ...analysis, safe: analysis.safe.filter(clear), mines: analysis.mines.filter(clear) };
}
