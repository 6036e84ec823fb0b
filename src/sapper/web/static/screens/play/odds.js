/** The odds overlay, which follows each move. */

import { latest } from "../../lib/api.js";
import { button, waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { cellName, plural } from "../../lib/format.js";

/** @import { Analysis, Cell } from "../../lib/types.js" */
/** @import { Table } from "./table.js" */

const STALE_MS = 80; // old odds stay this long after a move, so that the overlay does not blink

export class Odds {
  button = button("Odds", () => this.toggle(), {
    icon: "odds",
    title: "Odds (O)",
    "aria-pressed": false,
  });
  summary = h("section", { class: "card stack odds", "aria-label": "Odds", hidden: true });
  /** The next cell clicked is asked "why?", and not played. */
  asking = false;
  #whyButton = button("Ask why", () => this.table.inTurn(() => this.ask(!this.asking)), {
    icon: "help",
    title: "Ask why a cell is certain (W)",
  });
  #text = h("div", { class: "stack small" });
  #on = false;
  #shown = false;
  #staleTimer = 0;
  /** @type {Analysis | null} */
  #analysis = null;

  /**
   * @param {Table} table
   * @param {(cell: Cell) => void} explain
   */
  constructor(table, explain) {
    this.table = table;
    this.explain = explain;
    fill(this.summary, this.#text, this.#whyButton);
    this.question = latest("analysis/odds", {
      onAnswer: (/** @type {Analysis} */ analysis) => this.#show(analysis),
      onError: ({ message }) => this.#show(null, h("p", { class: "notice bad" }, message)),
      signal: table.signal,
    });
    table.follow(({ opened, moved }) => {
      this.button.disabled = table.game.paused;
      if (opened || this.#shown !== this.#wanted) this.#refresh();
      else if (moved && this.#analysis) this.#describe(this.#analysis);
    });
  }

  /** After a loss the odds are those that the last move met. */
  get #wanted() {
    return this.#on && !this.table.game.paused && this.table.game.status !== "won";
  }

  toggle() {
    this.#on = !this.#on;
    this.button.ariaPressed = String(this.#on);
    this.#refresh();
  }

  /** @param {boolean} asking */
  ask(asking) {
    this.asking = asking;
    this.#whyButton.ariaPressed = String(asking);
    const label = /** @type {Element} */ (this.#whyButton.lastElementChild);
    label.textContent = asking ? "Now pick a cell" : "Ask why";
    this.table.board.element.classList.toggle("asking", asking);
  }

  #refresh() {
    const { table } = this;
    this.#shown = this.#wanted;
    this.summary.hidden = !this.#shown;
    this.#whyButton.hidden = table.game.status !== "playing";
    this.ask(false);
    this.question.cancel();
    clearTimeout(this.#staleTimer);
    if (!this.#shown) return this.#show(null);
    if (table.game.status !== "playing") this.#show(null);
    this.#staleTimer = setTimeout(
      () => this.#show(null, waiting("Working out the odds…")),
      STALE_MS,
    );
    this.question.ask({ position: table.game.position });
  }

  /**
   * @param {Analysis | null} analysis
   * @param {HTMLElement} [instead]
   */
  #show(analysis, instead) {
    clearTimeout(this.#staleTimer);
    this.#analysis = analysis;
    this.table.board.show({ analysis: analysis?.first_click ? null : analysis });
    if (analysis) this.#describe(analysis);
    else fill(this.#text, instead);
  }

  /** @param {Analysis} analysis */
  #describe({ safe, mines, exact, first_click }) {
    if (first_click) return fill(this.#text, h("p", {}, "The first click is safe anywhere."));
    const { board, game } = this.table;
    const proved = `${plural(safe.length, "safe cell")} and ${plural(mines.length, "mine")} proved`;
    const scale = exact
      ? "Other cells show their exact chance of a mine, in percent."
      : "This position is too wide to count, so the odds (~) are estimates.";
    const wrong = safe.find((cell) => board.state.symbol(cell) === "F");
    fill(
      this.#text,
      h(
        "p",
        {},
        h("b", {}, game.result ? `Before the last move: ${proved}.` : `${proved}.`),
        ` ${scale}`,
      ),
      wrong && !game.result && wrongFlagNotice(wrong, () => this.explain(wrong)),
    );
  }
}

/**
 * @param {Cell} cell
 * @param {() => void} explain
 */
export function wrongFlagNotice(cell, explain) {
  const text = h("span", {}, `The flag on ${cellName(cell)} is wrong: that cell is safe.`);
  return h("div", { class: "notice warn wrong-flag" }, text, button("Why?", explain));
}
