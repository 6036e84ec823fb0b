/** The board in play: gestures become moves, and each new state is drawn and spoken. */

import { button, waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";

/** @import { Gesture } from "../../board/board.js" */
/** @import { Cell } from "../../lib/types.js" */
/** @import { Table } from "./table.js" */

export class Field {
  flagButton = button("Flag mode", () => this.toggleFlagMode(), {
    icon: "flag",
    title: "Flag mode (G)",
  });
  #veil = h("div", { class: "veil", role: "status" });
  #flagMode = false;
  #dealing = false;
  #offline = false;
  #veiledFor = "";
  #covered = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.element = h("div", { class: "field-of-play" }, table.board.element, this.#veil);
    table.follow((change) => this.#draw(change));
  }

  toggleFlagMode() {
    this.table.amongMoves(() => this.#setFlagMode(!this.#flagMode));
  }

  /** @param {boolean} on */
  #setFlagMode(on) {
    this.#flagMode = on;
    this.flagButton.ariaPressed = String(on);
    this.element.classList.toggle("flag-mode", on);
    this.table.board.options.sinks = this.table.live && !on;
  }

  togglePause() {
    this.table.inTurn(() => {
      const { paused, status } = this.table.game;
      if (status === "playing") this.table.send({ type: "pause", paused: !paused });
    });
  }

  /** @param {boolean} up */
  setLine(up) {
    this.#offline = !up;
    this.#drawVeil();
  }

  /**
   * @param {Gesture} gesture
   * @param {Cell} cell
   */
  async play(gesture, cell) {
    const { table } = this;
    if (this.#dealing) return;
    const primary = this.#flagMode ? "flag" : "reveal";
    const kind = { primary, secondary: "flag", chord: "chord" }[gesture];
    const deals = kind === "reveal" && table.game.status === "ready" && table.game.setup.no_guess;
    // A dense no-guess board can take seconds, and an impatient click would land blind on it.
    const slow = deals ? setTimeout(() => this.#setDealing(true), 100) : undefined;
    await table.send({ type: "move", kind, cell });
    clearTimeout(slow);
    if (deals) this.#setDealing(false);
  }

  /** @param {boolean} dealing */
  #setDealing(dealing) {
    this.#dealing = dealing;
    this.#drawVeil();
  }

  /** @param {import("./table.js").Change} change */
  #draw({ fresh, moved }) {
    const { board, game } = this.table;
    const { position, result, paused } = game;
    const rows = paused ? position.rows.map((row) => ".".repeat(row.length)) : position.rows;
    board.show({ position: { rows: result?.rows ?? rows } });
    this.#setFlagMode(!fresh && this.#flagMode);
    this.#drawVeil();
    if (moved) this.#speak(fresh);
  }

  #drawVeil() {
    const wait = this.#offline
      ? "Reconnecting. Is Sapper still running?"
      : this.#dealing && "Finding a board that needs no guess…";
    const reason = wait || (this.table.game.paused ? "paused" : "");
    this.#veil.hidden = !reason;
    if (reason === this.#veiledFor) return;
    this.#veiledFor = reason;
    this.#veil.classList.toggle("brief", this.#offline);
    if (this.#veil.contains(document.activeElement)) this.table.board.focus();
    const resume = button("Resume", () => this.togglePause(), { icon: "play", class: "primary" });
    const content = wait ? waiting(wait) : [h("h2", {}, "Paused"), resume];
    fill(this.#veil, reason && h("div", { class: "card stack" }, content));
  }

  /** @param {boolean} fresh */
  #speak(fresh) {
    const { board, game } = this.table;
    const covered = game.position.rows.join("").replace(/\d/g, "").length;
    const opened = this.#covered - covered;
    this.#covered = covered;
    const { width, height } = game.setup;
    const left = `${plural(game.mines_left, "mine")} left.`;
    const here = board.state.describe(board.state.cursor);
    if (game.result) board.announce(game.status === "won" ? "You won." : "You hit a mine.");
    else if (fresh) board.announce(`${width} by ${height} board. ${left}`);
    else board.announce(`${here}. ${opened ? `${plural(opened, "cell")} opened.` : left}`);
  }
}
