/** What the parts of the game screen share: the game, its board and the panel beside it. */

import { iconButton, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Command, Connection, Game } from "./connection.js" */

/**
 * @typedef {object} Change
 * @property {boolean} fresh It is another game.
 * @property {boolean} opened It is another game, or a cell has opened.
 * @property {boolean} moved It is another game, or any move was made.
 */

export class Table {
  /** One hint, proof or demonstration at a time. */
  panel = h("section", { class: "card stack coach", hidden: true });
  /** @type {((change: Change) => void)[]} */
  #followers = [];
  #topic = new AbortController();

  /**
   * @param {Game} game
   * @param {Board} board
   * @param {Connection} connection
   */
  constructor(game, board, connection) {
    this.game = game;
    this.board = board;
    this.connection = connection;
    this.signal = connection.signal;
    this.signal.addEventListener("abort", () => this.#topic.abort());
  }

  /** Whether moves can be made now. */
  get live() {
    return !this.game.result && !this.game.paused;
  }

  /** @param {(change: Change) => void} follower Called now, and with each new state. */
  follow(follower) {
    this.#followers.push(follower);
    follower({ fresh: true, opened: true, moved: true });
  }

  /** @param {Game} game */
  update(game) {
    const before = this.game;
    this.game = game;
    const fresh = game.id !== before.id;
    const moved = fresh || game.moves !== before.moves;
    const opened =
      fresh || game.status !== before.status || (moved && clues(game) !== clues(before));
    if (fresh || !this.live) this.closePanel();
    for (const follower of this.#followers) follower({ fresh, opened, moved });
  }

  /** Act on the game as earlier presses will leave it. @param {() => unknown} press */
  inTurn(press) {
    this.connection.turns.take(press);
  }

  /**
   * As `inTurn`, without waiting for earlier moves: the server plays those in order.
   * @param {() => unknown} press
   */
  amongMoves(press) {
    this.connection.turns.take(press, () => this.connection.onlyMoving);
  }

  /** Play a finished game's board again. */
  retry() {
    this.inTurn(() => this.game.result && this.send({ type: "retry" }));
  }

  /** Send a command, and show any refusal. @param {Command} command */
  async send(command) {
    const refusal = await this.connection.send(command);
    if (refusal) toast(refusal, "bad");
    return !refusal;
  }

  /** Tell of help that the server cannot notice. @param {"analyser" | "auto"} mark */
  async assist(mark) {
    const { result, marks, position } = this.game;
    const nothingToLearn = position.start && mark !== "auto"; // the first click is safe anyway
    if (result || nothingToLearn || marks.includes(mark)) return;
    await this.send({ type: "assist", mark });
  }

  /**
   * Take over the panel. The signal fires when it closes or turns to something else.
   * @param {string} title
   */
  openPanel(title) {
    this.closePanel();
    this.#topic = new AbortController();
    const body = h("div", { class: "stack" });
    const close = iconButton("close", "Close", () => this.closePanel());
    fill(this.panel, h("div", { class: "row spread" }, h("h2", {}, title), close), body);
    this.panel.hidden = false;
    const { signal } = this.#topic;
    const show = (/** @type {Child[]} */ ...content) => {
      if (signal.aborted) return;
      const hadFocus = body.contains(document.activeElement);
      fill(body, ...content);
      if (hadFocus && !body.contains(document.activeElement)) this.board.focus();
    };
    return { signal, show };
  }

  closePanel() {
    if (this.panel.hidden) return;
    if (this.panel.contains(document.activeElement)) this.board.focus();
    this.#topic.abort();
    this.panel.hidden = true;
    this.board.show({ highlights: [] });
  }
}

/** @param {Game} game */
function clues(game) {
  return game.position.rows.join("").replaceAll("F", ".");
}
