/** "Watch it play": Sapper takes over the game, and shows the reason for each move before it. */

import { guessCard } from "../../components/guess.js";
import { highlightsOf } from "../../components/proof/frames.js";
import { latest } from "../../lib/api.js";
import { button, segmented, waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { Turns } from "../../lib/turns.js";
import { newGame } from "./setup.js";

/** @import { Guess } from "../../components/guess.js" */
/** @import { Step } from "../../components/proof/frames.js" */
/** @import { Cell } from "../../lib/types.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Plan The answer of `game/step`.
 * @property {{kind: string, cell: Cell}[]} moves
 * @property {Step & {text: string}} [deduction]
 * @property {Cell[]} [sweep]
 * @property {Guess} [guess]
 */

const SPEEDS = { slow: "Slow", steady: "Steady", fast: "Fast" };
/** @type {Record<string, number>} */
const PAUSE_MS = { slow: 3500, steady: 900, fast: 120 };
const LEAST_GUESS_MS = 1500;

export class Watch {
  button = button("Watch", () => this.table.inTurn(() => this.#toggle()), {
    icon: "play",
    title: "Watch Sapper play",
  });
  #speed = "steady";
  #playButton = button("Play", () => this.#setPlaying(!this.#playing), { class: "primary" });
  #reason = h("div", { class: "stack" });
  #open = false;
  #playing = false;
  #moving = false;
  #timer = 0;
  /** @type {Plan | null} */
  #plan = null;
  #steps = new Turns(() => this.#plan !== null && this.table.connection.turns.ready());

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.guess = guessCard({ board: table.board });
    this.question = latest("game/step", {
      onAnswer: (/** @type {Plan} */ plan) => this.#present(plan),
      onError: ({ message }) => fill(this.#reason, h("p", { class: "notice bad" }, message)),
      signal: table.signal,
    });
    table.follow(({ moved }) => {
      this.button.disabled = table.game.paused;
      if (moved && !this.#moving) this.#think();
      this.#steps.release();
    });
  }

  async #toggle() {
    const { table } = this;
    if (this.#open) return table.closePanel();
    if (table.game.result) await newGame(table);
    const { signal, show } = table.openPanel("Watch it play");
    signal.addEventListener("abort", () => this.#setOpen(false));
    const step = button("Step", () => {
      this.#setPlaying(false);
      this.#steps.take(() => this.#move());
    });
    const speeds = segmented("Speed", SPEEDS, this.#speed, (speed) => {
      this.#speed = speed;
      this.#schedule();
    });
    fill(this.#reason);
    show(h("div", { class: "watch-controls" }, this.#playButton, step, speeds), this.#reason);
    this.#setOpen(true);
    this.#setPlaying(table.game.status === "ready"); // a game in progress is not ours to risk
    this.#think();
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#open = open;
    this.button.ariaPressed = String(open);
    this.#steps.drop();
    this.#forget();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    fill(this.#playButton, playing ? "Stop" : "Play");
    this.#schedule();
  }

  #forget() {
    clearTimeout(this.#timer);
    this.question.cancel();
    this.#plan = null;
  }

  #think() {
    if (!this.#open) return;
    this.#forget();
    this.table.board.show({ highlights: [] });
    if (!this.#reason.querySelector(".waiting")) this.#reason.append(waiting("Thinking…"));
    this.question.ask({ position: this.table.game.position, sweep: this.#speed === "fast" });
  }

  /** @param {Plan} plan */
  #present(plan) {
    const { board } = this.table;
    const { deduction, guess, sweep } = plan;
    this.#plan = plan;
    if (deduction) {
      fill(
        this.#reason,
        h("div", {}, h("span", { class: "badge" }, deduction.label)),
        h("p", {}, deduction.text),
      );
      board.show({ highlights: highlightsOf(deduction, deduction.sentences.length - 1) });
      board.reveal([...deduction.safe, ...deduction.mines]);
    } else if (guess) {
      fill(
        this.#reason,
        h("div", {}, h("span", { class: "badge warn" }, "Forced guess")),
        this.guess.element,
      );
      this.guess.show(guess);
    } else if (sweep) {
      fill(this.#reason, h("p", {}, `${plural(sweep.length, "cell")} proved safe.`));
      board.show({ highlights: [{ cells: sweep, tone: "safe" }] });
      board.reveal(sweep);
    }
    if (!this.#playing) board.announce(deduction?.text ?? this.#reason.textContent ?? "");
    this.#schedule();
    if (guess) this.#steps.drop(); // nobody can have meant to take a risk not yet shown
    this.#steps.release();
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#playing || !this.#plan) return;
    const pause = Math.max(PAUSE_MS[this.#speed], this.#plan.guess ? LEAST_GUESS_MS : 0);
    this.#timer = setTimeout(() => this.table.inTurn(() => this.#playing && this.#move()), pause);
  }

  async #move() {
    const { table } = this;
    const moves = this.#plan?.moves;
    if (!moves) return;
    this.#forget();
    this.#moving = true;
    const sent = [
      table.assist("auto"),
      ...moves.map((move) => table.send({ type: "move", ...move })),
    ];
    if ((await Promise.all(sent)).includes(false)) this.#setPlaying(false);
    this.#moving = false;
    this.#think();
  }
}
