/** Hints in three stages (is there a safe move, where, why), and "why?" for any certain cell. */

import { guessCard } from "../../components/guess.js";
import { proofPlayer } from "../../components/proof/player.js";
import { call } from "../../lib/api.js";
import { button, waiting } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { Turns } from "../../lib/turns.js";
import { wrongFlagNotice } from "./odds.js";

/** @import { Proof } from "../../components/proof/frames.js" */
/** @import { Cell } from "../../lib/types.js" */
/** @import { Table } from "./table.js" */
/** @typedef {ReturnType<Table["openPanel"]>} Panel */
/** @typedef {{proof: Proof | null, wrong_flags: Cell[], too_wide: boolean}} Hint */

/** @type {Record<string, string>} */
const NUDGES = {
  "one-clue": "One number at a time is enough.",
  pairs: "Compare two numbers, or look for a pattern.",
  cases: "It takes trying out cases.",
  "mine-count": "It takes counting the mines left.",
};

export class Hints {
  button = button("Hint", () => this.advance(), { icon: "bulb", title: "Hint (H)" });
  /** @type {Panel | null} */
  #panel = null;
  /** @type {(() => void) | null} */
  #nextStage = null;
  #thinking = false;
  #stages = new Turns(() => !this.#thinking);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.player = proofPlayer({ board: table.board });
    this.guess = guessCard({ board: table.board });
    table.follow(({ opened }) => {
      this.button.disabled = !table.live;
      // Flags change no proof, so a player may place them while reading one.
      if (opened && this.#panel) table.closePanel();
    });
  }

  /** Give the first stage of a hint, or the next. */
  advance() {
    this.table.inTurn(() => this.#stages.take(() => this.#advance()));
  }

  /** @param {Cell} cell */
  explain(cell) {
    this.table.inTurn(() => this.#explain(cell));
  }

  #advance() {
    if (!this.table.live) return;
    if (this.#nextStage) return this.#nextStage();
    const panel = this.#open("Hint");
    if (this.table.game.position.start) {
      return this.#say(panel, "The first click is safe anywhere.");
    }
    this.#consult(panel, "game/hint", {}, (hint) => this.#whether(panel, hint));
  }

  /** @param {Cell} cell */
  #explain(cell) {
    if (!this.table.live) return;
    const panel = this.#open("Proof");
    this.#consult(panel, "proof/explain", { cell }, ({ proof }) => this.#why(panel, proof));
  }

  /**
   * @param {Panel} panel
   * @param {Hint} hint
   */
  #whether(panel, { proof, wrong_flags: [wrong], too_wide }) {
    const warning = wrong && wrongFlagNotice(wrong, () => this.explain(wrong));
    if (proof) {
      const next = this.#offer("Show where", () => this.#where(panel, proof));
      return this.#say(panel, `There is a safe move. ${NUDGES[proof.kind]}`, next, warning);
    }
    const text = too_wide
      ? "No safe cell was found, though this position is too wide to be sure that there is none."
      : "No cell can be proved safe, so a guess is forced.";
    this.#say(
      panel,
      text,
      this.#offer("Show the best guess", () => this.#bestGuess(panel)),
    );
  }

  /**
   * @param {Panel} panel
   * @param {Proof} proof
   */
  #where(panel, proof) {
    const { board } = this.table;
    board.show({ highlights: [{ cells: [proof.cell], tone: "focus" }] });
    board.moveCursor(proof.cell);
    const next = this.#offer("Show why", () => this.#why(panel, proof));
    this.#say(panel, `${proof.name} is safe. Can you see why?`, next);
  }

  /**
   * @param {Panel} panel
   * @param {Proof} proof
   */
  #why(panel, proof) {
    this.#nextStage = null;
    panel.show(this.player.element);
    this.player.show(proof);
  }

  /** @param {Panel} panel */
  #bestGuess(panel) {
    this.#nextStage = null;
    this.#consult(panel, "analysis/guess", {}, (guess) => {
      panel.show(this.guess.element);
      this.guess.show(guess);
      this.table.board.moveCursor(guess.moves[0].cell);
      this.table.board.announce(this.guess.element.firstChild?.textContent ?? "");
    });
  }

  /** @param {string} title */
  #open(title) {
    const panel = this.table.openPanel(title);
    this.#panel = panel;
    panel.signal.addEventListener("abort", () => {
      this.#panel = this.#nextStage = null;
      this.#thinking = false;
      this.#stages.drop();
      this.player.clear();
    });
    return panel;
  }

  /**
   * @param {string} label
   * @param {() => void} stage
   */
  #offer(label, stage) {
    this.#nextStage = stage;
    return button(label, stage, { class: "primary" });
  }

  /**
   * @param {Panel} panel
   * @param {string} text
   * @param {(HTMLElement | undefined)[]} rest
   */
  #say(panel, text, ...rest) {
    panel.show(h("p", {}, text), rest);
    this.table.board.announce(
      [text, ...rest.map((each) => each?.querySelector(".notice > span")?.textContent)].join(" "),
    );
  }

  /**
   * Ask the engine about the position.
   * @param {Panel} panel
   * @param {string} path
   * @param {object} question
   * @param {(answer: any) => void} then
   */
  async #consult(panel, path, question, then) {
    const { signal } = panel;
    const { position } = this.table.game;
    panel.show(waiting("Thinking…"));
    this.#thinking = true;
    try {
      const answer = await call(path, { position, ...question }, { signal });
      if (!signal.aborted) then(answer);
    } catch (error) {
      if (!signal.aborted) this.#say(panel, /** @type {Error} */ (error).message);
    }
    if (signal.aborted) return;
    this.#thinking = false;
    this.#stages.release();
  }
}
