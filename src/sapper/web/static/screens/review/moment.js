/** The panel about the move in view: its judgement, its proofs, and the ways on from it. */

import { proofPlayer } from "../../components/proof/player.js";
import { analyserParams } from "../../lib/analyser-link.js";
import { call } from "../../lib/api.js";
import { button, iconButton, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { cellName, chanceText, percent } from "../../lib/format.js";
import { go } from "../../lib/router.js";
import { sign } from "./cards.js";
import { highlightsOf, JUDGEMENTS, positionAt } from "./story.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Proof } from "../../components/proof/frames.js" */
/** @import { Move, Rating, Review } from "./story.js" */

const ENDINGS = { won: "The board is clear", lost: "The mines", playing: "The recording ends" };

/**
 * @param {Review} review
 * @param {Board} board
 */
export function momentCard(review, board) {
  const { moves, mode } = review;
  const player = proofPlayer({ board });
  const words = h("div", { class: "stack" });
  const whys = h("div", { class: "row whys" });
  const again = button("Try again from here", retry, { icon: "retry" });
  const analyse = iconButton("search", "Open in the analyser", openAnalyser);
  let place = 0;

  /** From the end of a game there is nothing to try, so go back to its last move. */
  const playable = () => (review.status === "playing" ? place : Math.min(place, moves.length - 1));

  async function retry() {
    const kept = moves.slice(0, playable()).map(({ kind, cell, seconds }) => [kind, cell, seconds]);
    const { start, no_guess, grade } = mode;
    const { signal } = board;
    const wish = { board: review.board, start, no_guess, grade, moves: kept };
    await call("review/retry", wish, { signal }).then(
      ({ game }) => go("play", { game }),
      (error) => signal.aborted || toast(error.message, "bad"),
    );
  }

  function openAnalyser() {
    go("analyse", analyserParams(positionAt(review, playable())));
  }

  /** @param {Proof} proof */
  function whyButton(proof) {
    const label = `Why ${proof.name} is ${proof.is_mine ? "a mine" : "safe"}`;
    const toggle = button(label, onclick, { icon: "bulb", "aria-pressed": false });
    function onclick() {
      const opening = toggle.ariaPressed === "false";
      for (const other of whys.children) other.ariaPressed = String(opening && other === toggle);
      if (opening) return player.show(proof);
      player.clear();
      board.show({ highlights: highlightsOf(moves[place]) });
    }
    return toggle;
  }

  /** @param {Move} move */
  function describe(move) {
    const title = h("h2", {}, sign(move), JUDGEMENTS[move.judgement].name);
    const number = h("span", { class: "muted small" }, `Move ${place + 1} of ${moves.length}`);
    const what =
      move.risk === 0 && `${move.kind === "chord" ? "Chord on " : ""}${cellName(move.cell)}. `;
    const text = h("p", {}, what, move.text);
    return [h("div", { class: "row spread" }, title, number), text, comparison(move)];
  }

  const ways = h("div", { class: "row ways" }, again, analyse);
  const parts = [words, whys, player.element, ways];
  return {
    element: h("section", { class: "card stack moment", "aria-label": "This move" }, parts),

    /** @param {number} shown */
    show(shown) {
      place = shown;
      const move = moves[place];
      player.clear();
      fill(words, move ? describe(move) : h("h2", {}, ENDINGS[review.status]));
      const proofs = [move?.mine_proof, move?.safe_proof].filter((proof) => !!proof);
      fill(whys, proofs.map(whyButton));
      whys.hidden = proofs.length === 0;
    },
  };
}

/** @param {Move} move */
function comparison({ played, best }) {
  if (!played || !best || String(played.cell) === String(best.cell)) return null;
  /** @type {(name: string, rating: Rating) => HTMLElement} */
  const row = (name, { cell, safety, win_probability, optimal }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, cellName(cell)),
      h("td", { class: "number" }, percent(1 - safety)),
      h("td", { class: "number" }, chanceText(win_probability, optimal)),
    );
  const numbers = ["Risk", "Wins"].map((name) => h("th", { class: "number" }, name));
  const head = h("thead", {}, h("tr", {}, h("th", { colspan: 2 }, "Guess"), numbers));
  return h("table", {}, head, h("tbody", {}, row("Played", played), row("Best", best)));
}
