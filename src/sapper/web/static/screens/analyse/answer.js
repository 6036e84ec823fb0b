/** What Sapper says about the draft: odds on the board, a verdict, and proofs. */

import { proofPlayer } from "../../components/proof/player.js";
import { latest } from "../../lib/api.js";
import { button, waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { cellName } from "../../lib/format.js";
import { verdict } from "./verdict.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Proof } from "../../components/proof/frames.js" */
/** @import { ApiError } from "../../lib/api.js" */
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
  const { signal } = board;
  /** @type {Draft} */
  let draft;
  let staleTimer = 0;
  /** The safe cell to explain first; null leaves it to the server. @type {Cell | null} */
  let first = null;

  const summary = h("div", { class: "stack", role: "status" });
  const offers = h("div", { class: "row" });
  const easiest = button("Prove a safe cell", () => explain(first), { icon: "bulb" });
  const remark = h("div", { role: "status" });
  const player = proofPlayer({ board });
  const parts = [summary, offers, remark, player.element];
  const element = h("section", { class: "card stack answer", "aria-label": "Answer" }, parts);
  const odds = latest("analysis/odds", { onAnswer: showOdds, onError: showFault, signal });
  const proofs = latest("proof/explain", {
    onAnswer: (/** @type {{proof: Proof | null}} */ { proof }) => {
      fill(remark);
      if (proof) player.show(proof);
    },
    onError: (error) => fill(remark, h("p", { class: "notice" }, error.message)),
    signal,
  });

  /** @param {Analysis} counted */
  function showOdds(counted) {
    const analysis = withoutDoubtfulCells(counted, draft.uncertain);
    clearTimeout(staleTimer);
    board.show({ analysis });
    fill(summary, verdict(draft.position, analysis, draft.uncertain.length));
    const provable = analysis.first_click ? [] : analysis.safe;
    const wrong = provable.filter((cell) => board.state.symbol(cell) === "F");
    // The easiest proof might be of an unclear cell, which is most likely open already.
    first = draft.uncertain.length ? provable[0] : null;
    fill(
      offers,
      provable.length > 0 && easiest,
      wrong
        .slice(0, MOST_FLAGS_LISTED)
        .map((cell) => button(`Wrong flag at ${cellName(cell)}`, () => explain(cell))),
    );
    onSettled(analysis);
  }

  /** @param {ApiError} error */
  function showFault(error) {
    const cells = error.details.clues ?? [];
    withdraw(h("p", { class: "notice bad" }, error.message));
    board.show({ highlights: [...doubts(), { cells, tone: "conflict" }] });
    onSettled(null);
  }

  /** @param {import("../../lib/dom.js").Child} instead */
  function withdraw(instead) {
    clearTimeout(staleTimer);
    board.show({ analysis: null });
    fill(summary, instead);
    fill(offers);
  }

  /** @returns {import("../../board/state.js").Highlight[]} */
  function doubts() {
    return [{ cells: draft.uncertain, tone: "doubt" }];
  }

  function closeProof() {
    proofs.cancel();
    player.clear();
    fill(remark);
    easiest.hidden = false;
    board.show({ highlights: doubts() });
  }

  /** @param {Cell | null} cell Null for the easiest safe cell. */
  function explain(cell) {
    closeProof();
    if (cell && board.state.isCovered(cell) && !board.state.verdict(cell)) {
      fill(remark, h("p", { class: "notice" }, `${board.state.describe(cell)}.`));
    } else {
      fill(remark, waiting("Looking for the simplest proof…"));
      easiest.hidden = cell === first;
      proofs.ask({ position: draft.position, cell });
    }
  }

  return {
    element,
    explain,
    explainFirst: () => explain(first),

    /**
     * @param {Draft} next
     * @param {import("../../lib/dom.js").Child} [instead] Shown in place of an analysis.
     */
    show(next, instead) {
      const { rows } = next.position;
      const reshaped = rows.length !== board.state.height || rows[0].length !== board.state.width;
      draft = next;
      board.show({ position: draft.position, ...(reshaped && { analysis: null }) });
      closeProof();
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
