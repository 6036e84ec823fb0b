/**
 * Presses that come before the answer to an earlier one. Each is held until it can act on what
 * that answer brings, so that quick presses do just what slow ones would.
 */

export class Turns {
  /** @type {{press: () => unknown, ready: () => boolean}[]} */
  #held = [];

  /** @param {() => boolean} ready Whether every answer that a press depends on has come. */
  constructor(ready) {
    this.ready = ready;
  }

  /**
   * Carry out a press now if it can be, and otherwise in its turn.
   * @param {() => unknown} press
   * @param {() => boolean} ready For a press that depends on less than the others.
   */
  take(press, ready = this.ready) {
    this.#held.push({ press, ready });
    this.release();
  }

  /** Call this when an answer has come and been shown. */
  release() {
    while (this.#held[0]?.ready()) this.#held.shift()?.press();
  }

  /** Call this when what the held presses were meant for has gone. */
  drop() {
    this.#held = [];
  }
}
