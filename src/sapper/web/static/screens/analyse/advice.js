/** The reasoning on show: one proof, or the best guess and its rivals. */

import { guessCard } from "../../components/guess.js";
import { proofPlayer } from "../../components/proof/player.js";
import { latest } from "../../lib/api.js";
import { waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Guess } from "../../components/guess.js" */
/** @import { Proof } from "../../components/proof/frames.js" */
/** @import { Cell, Position } from "../../lib/types.js" */

/** @param {Board} board */
export function advice(board) {
  const { signal } = board;
  const remark = h("div", { role: "status" });
  const player = proofPlayer({ board });
  const card = guessCard({ board });
  /** @type {Cell | null} */
  let best = null;

  const onError = (/** @type {Error} */ error) => say(error.message);
  const proofs = latest("proof/explain", { onAnswer: showProof, onError, signal });
  const guesses = latest("analysis/guess", { onAnswer: showGuess, onError, signal });

  /** @param {{proof: Proof | null}} answer */
  function showProof({ proof }) {
    fill(remark);
    if (proof) player.show(proof);
  }

  /** @param {Guess} guess */
  function showGuess(guess) {
    fill(remark);
    best = guess.moves[0].cell;
    card.show(guess);
  }

  /** @param {string} text */
  function say(text) {
    fill(remark, h("p", { class: "notice" }, text));
  }

  return {
    elements: [remark, player.element, card.element],
    say,

    /** The best guess, while it is on show. */
    get best() {
      return best;
    },

    /**
     * @param {Position} position
     * @param {Cell | null} cell Null for the easiest safe cell.
     */
    prove(position, cell) {
      fill(remark, waiting("Looking for the simplest proof…"));
      proofs.ask({ position, cell });
    },

    /** @param {Position} position */
    guess(position) {
      fill(remark, waiting("Weighing the guesses…"));
      guesses.ask({ position });
    },

    clear() {
      best = null;
      for (const question of [proofs, guesses]) question.cancel();
      for (const part of [player, card]) part.clear();
      fill(remark);
    },
  };
}
