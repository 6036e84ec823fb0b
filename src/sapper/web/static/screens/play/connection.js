/**
 * The line to the server. Commands are numbered, and kept until the server says that they are
 * done, so a dropped connection neither loses nor repeats a click.
 *
 * @typedef {object} Setup
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {"zero" | "safe"} start
 * @property {boolean} no_guess
 * @property {string | null} grade
 *
 * @typedef {object} Result
 * @property {string[]} rows With the mines shown.
 * @property {string} code
 * @property {number} bbbv
 * @property {number} solved_bbbv
 * @property {number | null} bbbv_per_second
 * @property {number | null} ioe
 * @property {number} openings
 * @property {number} islands
 * @property {number} clicks
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {"ready" | "playing" | "won" | "lost"} status
 * @property {import("../../lib/types.js").Position} position
 * @property {number} mines_left
 * @property {number} moves
 * @property {import("../../lib/types.js").Cell | null} last_cell
 * @property {string[]} marks The help that it has had.
 * @property {Setup} setup
 * @property {Result | null} result
 * @property {number} seconds
 * @property {boolean} running
 * @property {boolean} paused
 * @property {string | null} problem Why games are not being saved.
 *
 * @typedef {object} Menu
 * @property {Record<string, Pick<Setup, "width" | "height" | "mines">>} levels
 * @property {Record<string, string>} grades
 *
 * @typedef {{type: string, [more: string]: unknown}} Command
 */

import { withProgress } from "../../lib/progress.js";
import { recall, remember } from "../../lib/settings.js";
import { Turns } from "../../lib/turns.js";

const FIRST_RETRY_MS = 50;
const SLOWEST_RETRY_MS = 1500;
const CHANGES_GAME = new Set(["new", "board", "retry"]);

export class Connection {
  /** Presses that wait until every command has been answered. */
  turns = new Turns(() => this.#pending.size === 0);
  #tab = crypto.getRandomValues(new Uint32Array(4)).join("");
  #count = 0;
  /** @type {Map<number, {command: Command, settle: (refusal: string | null) => void}>} */
  #pending = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #greeted = false;
  #everGreeted = false;
  #retryMs = FIRST_RETRY_MS;

  /**
   * @param {string | null} gameId Null for the game that this tab played last.
   * @param {{onMenu: (menu: Menu) => void, onGame: (game: Game) => void, onLine: (up: boolean) => void}} handlers
   * @param {AbortSignal} signal
   */
  constructor(gameId, handlers, signal) {
    this.gameId = gameId ?? recall("game", "", "sessionStorage");
    this.handlers = handlers;
    this.signal = signal;
    // The clock runs only while some page is connected, so a page out of sight hangs up.
    const follow = () => (document.hidden ? this.#socket?.close() : this.#dial());
    document.addEventListener("visibilitychange", follow, { signal });
    signal.addEventListener("abort", () => this.#socket?.close());
    this.#dial();
  }

  /** Whether every command that awaits its answer is a move. */
  get onlyMoving() {
    return [...this.#pending.values()].every(({ command }) => command.type === "move");
  }

  /**
   * @param {Command} command
   * @returns {Promise<string | null>} Null once it is done and saved, or why it was refused.
   */
  send(command) {
    const done = new Promise((settle) => {
      const number = ++this.#count;
      this.#pending.set(number, { command, settle });
      if (this.#greeted) this.#transmit(number, command);
    });
    return withProgress(done, this.signal);
  }

  /**
   * @param {number} number
   * @param {Command} command
   */
  #transmit(number, command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ ...command, number }));
  }

  #dial() {
    if (this.#socket || this.signal.aborted) return;
    const query = new URLSearchParams({ tab: this.#tab, game: this.gameId });
    this.#socket = new WebSocket(`ws://${location.host}/play?${query}`);
    this.#socket.onmessage = ({ data }) => this.signal.aborted || this.#hear(JSON.parse(data));
    this.#socket.onclose = () => {
      this.#socket = null;
      this.#greeted = false;
      if (this.signal.aborted || document.hidden) return;
      this.handlers.onLine(false);
      setTimeout(() => document.hidden || this.#dial(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
    };
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "hello") this.#greet(message);
    else if (message.type === "refusal") this.#settle(message.number, message.error);
    else this.#receive(message.game, message.done);
  }

  /** @param {Menu & {known: boolean}} hello */
  #greet(hello) {
    if (!this.#everGreeted) this.handlers.onMenu(hello);
    const restarted = this.#everGreeted && !hello.known;
    if (restarted) this.turns.drop();
    for (const [number, { command }] of this.#pending) {
      // A restarted server cannot say which of these it had carried out.
      if (restarted) this.#settle(number, "Sapper was restarted.");
      else this.#transmit(number, command);
    }
    this.#greeted = this.#everGreeted = true;
    this.#retryMs = FIRST_RETRY_MS;
    this.handlers.onLine(true);
  }

  /**
   * @param {Game} game
   * @param {number} done
   */
  #receive(game, done) {
    for (const number of this.#pending.keys()) if (number <= done) this.#settle(number, null);
    if ([...this.#pending.values()].some(({ command }) => CHANGES_GAME.has(command.type))) return;
    remember("game", game.id, "sessionStorage");
    this.gameId = game.id;
    this.handlers.onGame(game);
    this.turns.release();
  }

  /**
   * @param {number} number
   * @param {string | null} refusal
   */
  #settle(number, refusal) {
    this.#pending.get(number)?.settle(refusal);
    this.#pending.delete(number);
  }
}
