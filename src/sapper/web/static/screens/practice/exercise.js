/**
 * One puzzle at a time: the board, the question, and what an answer brings.
 *
 * @typedef {{position: Position, mines_left: number, solution: Proof}} Puzzle
 * @typedef {{proof: Proof | null, layout: boolean[][] | null}} Verdict
 */

import { Board } from "../../board/board.js";
import { proofPlayer } from "../../components/proof/player.js";
import { call } from "../../lib/api.js";
import { button, waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { cellName, plural } from "../../lib/format.js";
import { Turns } from "../../lib/turns.js";

/** @import { Proof } from "../../components/proof/frames.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Cell, Position } from "../../lib/types.js" */

/**
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {() => void} onNext
 * @property {(solved: boolean) => void} onFirstTry Called once for each puzzle that is tried.
 */

export class Exercise {
  /** @type {Puzzle | null} */
  #puzzle = null;
  #asking = false;
  #judging = false;
  #turns = new Turns(() => !this.#judging);
  #tried = false;
  #advice = "";
  /** The player's flags, by cell name. @type {Set<string>} */
  #notes = new Set();
  #message = h("div", { class: "stack", role: "status" });

  /** @param {Options} options */
  constructor({ signal, onNext, onFirstTry }) {
    this.onFirstTry = onFirstTry;
    this.board = new Board({
      label: "Puzzle",
      signal,
      sinks: true,
      maxCell: 56,
      onGesture: (gesture, cell) => this.#respond(gesture, cell),
    });
    this.player = proofPlayer({ board: this.board });
    this.retry = button("Try again", () => this.#tryAgain(), { class: "primary" });
    this.reveal = button("Show answer", () => this.#turns.take(() => this.#giveUp()));
    this.next = button("Next puzzle", () => this.#turns.take(onNext));
    const actions = h("div", { class: "row practice-actions" }, this.retry, this.reveal, this.next);
    const panel = h("div", { class: "card stack" }, this.#message, this.player.element, actions);
    this.element = h("div", { class: "practice-exercise" }, this.board.element, panel);
    this.wait("Finding a puzzle…");
  }

  /** @param {string} text */
  wait(text) {
    this.#puzzle = null;
    this.#say("idle", waiting(text));
  }

  /** @param {Error} error */
  fail(error) {
    this.#say("idle", h("p", { class: "notice bad" }, error.message));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} advice
   */
  begin(puzzle, advice) {
    [this.#puzzle, this.#advice, this.#tried] = [puzzle, advice, false];
    this.#notes.clear();
    this.#ask();
  }

  #ask() {
    if (!this.#puzzle) return;
    const left = h("span", { class: "badge" }, `${plural(this.#puzzle.mines_left, "mine")} left`);
    const task = h("div", { class: "row spread" }, h("h2", {}, "Open a safe cell"), left);
    const given = this.#puzzle.position.rows.some((row) => row.includes("X"));
    const advice = `${this.#advice}${given ? " The mines shown are already proved." : ""}`;
    this.#say("asking", task, h("p", { class: "muted" }, advice));
    this.#drawNotes();
  }

  #tryAgain() {
    this.#ask();
    this.board.focus();
  }

  /**
   * @param {import("../../board/board.js").Gesture} gesture
   * @param {Cell} cell
   */
  #respond(gesture, cell) {
    const name = cellName(cell);
    if (!this.#asking || this.#puzzle?.position.rows[cell[0]][cell[1]] !== ".") return;
    if (gesture === "primary" && !this.#notes.has(name)) this.#answer(this.#puzzle, cell);
    if (gesture !== "secondary") return;
    if (!this.#notes.delete(name)) this.#notes.add(name);
    this.#drawNotes();
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Cell} cell
   */
  async #answer(puzzle, cell) {
    [this.#asking, this.#judging] = [false, true];
    const [{ position }, { signal }] = [puzzle, this.board];
    /** @type {Verdict | Error} */
    const verdict = await call("practice/answer", { position, cell }, { signal }).catch((e) => e);
    this.#judging = false;
    if (puzzle === this.#puzzle) this.#judge(verdict, cell);
    else this.#turns.drop();
    this.#turns.release();
  }

  /**
   * @param {Verdict | Error} verdict
   * @param {Cell} cell
   */
  #judge(verdict, cell) {
    if (verdict instanceof Error) return this.fail(verdict);
    this.#score(verdict.proof !== null);
    if (verdict.layout) this.#refute(verdict.layout, cell);
    if (!verdict.proof) return;
    const praise = `Right: ${cellName(cell)} is safe.`;
    this.#prove(verdict.proof, h("p", { class: "notice good" }, praise));
  }

  #giveUp() {
    if (!this.#puzzle) return;
    const { solution } = this.#puzzle;
    this.#score(false);
    this.#prove(solution, h("p", { class: "notice" }, `${solution.name} is safe.`));
  }

  /** @param {boolean} solved */
  #score(solved) {
    if (!this.#tried) this.onFirstTry(solved);
    this.#tried = true;
  }

  /**
   * @param {Proof} proof
   * @param {HTMLElement} notice
   */
  #prove(proof, notice) {
    this.#say("proved", notice);
    this.#draw(() => ".");
    this.player.show(proof);
    this.#handTo(this.next);
  }

  /**
   * @param {boolean[][]} layout
   * @param {Cell} cell
   */
  #refute(layout, cell) {
    const name = cellName(cell);
    const text = `${name} could be a mine. The outlined mines fit every number and the mine count.`;
    this.#say("refuted", h("p", { class: "notice bad" }, text));
    /** @type {Cell[]} */
    const mines = [];
    this.#draw(([row, col]) => {
      if (!layout[row][col]) return ".";
      mines.push([row, col]);
      return cellName([row, col]) === name ? "!" : "*";
    });
    this.board.show({ highlights: mines.map((mine) => ({ cells: [mine], tone: "mine" })) });
    this.#handTo(this.retry);
  }

  /** On a phone, the answer is under the board. @param {HTMLElement} control */
  #handTo(control) {
    control.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  #drawNotes() {
    this.#draw((cell) => (this.#notes.has(cellName(cell)) ? "F" : "."));
  }

  /** Show the puzzle, with these symbols on its covered cells. @param {(cell: Cell) => string} symbol */
  #draw(symbol) {
    if (!this.#puzzle) return;
    const { position } = this.#puzzle;
    const rows = position.rows.map((text, row) =>
      text.replaceAll(".", (_, col) => symbol([row, col])),
    );
    this.board.show({ position: { ...position, rows }, highlights: [] });
  }

  /**
   * @param {"idle" | "asking" | "refuted" | "proved"} stage
   * @param {Child[]} content
   */
  #say(stage, ...content) {
    this.#asking = stage === "asking";
    this.player.clear();
    fill(this.#message, ...content);
    this.retry.hidden = stage !== "refuted";
    this.reveal.hidden = stage === "idle" || stage === "proved";
    this.next.classList.toggle("primary", stage === "proved");
  }
}
