/** Plays a proof on a board: a sentence at a time, with its clues and cells highlighted. */

import { button, iconButton } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";
import { fold, framesOf, highlightsOf, TONES } from "./frames.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Frame, Phrase, Proof, Sentence, Step } from "./frames.js" */

await useStyles(import.meta.resolve("./proof.css"));

const MS_A_LETTER = 45;
const LEAST_MS = 1800;

/**
 * It owns the board's highlights from `show` until `clear`.
 * @param {{board: Board}} options
 */
export function proofPlayer({ board }) {
  /** @type {Proof | null} */
  let proof = null;
  /** @type {Step[]} */
  let steps = [];
  /** @type {Frame[]} */
  let frames = [];
  let at = 0;
  let timer = 0;

  const title = h("p", { class: "proof-title" });
  const heading = h("div", { class: "row spread" });
  const lines = h("ol", { class: "proof-lines", "aria-label": "This step's sentences" });
  const unfold = button("Show these steps", unfoldStep, { class: "quiet" });
  const back = iconButton("back", "Previous sentence", () => turnTo(at - 1));
  const next = button("Next", () => turnTo((at + 1) % frames.length), { class: "primary" });
  const play = button("Play", () => (timer ? turnTo(at) : playFrom((at + 1) % frames.length)));
  const progress = h("progress", { "aria-label": "Progress through the proof" });
  const controls = h("div", { class: "proof-controls" }, back, progress, play, next);
  const attributes = { class: "proof stack", "aria-label": "Proof", hidden: true, onkeydown };
  const element = h("section", attributes, title, heading, controls, lines, unfold);
  board.signal.addEventListener("abort", () => clearTimeout(timer));

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    turnTo(at + way);
  }

  /** @param {number} frame */
  function turnTo(frame) {
    clearTimeout(timer);
    timer = 0;
    at = Math.max(0, Math.min(frame, frames.length - 1));
    draw();
  }

  /** @param {number} frame */
  function playFrom(frame) {
    turnTo(frame);
    if (at === frames.length - 1) return;
    const wait = Math.max(LEAST_MS, MS_A_LETTER * textOf(current()).length);
    timer = setTimeout(() => playFrom(at + 1), wait);
    fill(play, "Pause");
  }

  function current() {
    return steps[frames[at].step].sentences[frames[at].sentence];
  }

  function unfoldStep() {
    const { step } = frames[at];
    steps = steps.flatMap((each, index) => (index === step && each.folded) || each);
    frames = framesOf(steps);
    turnTo(at);
    next.focus();
  }

  function draw() {
    const { step: number, sentence } = frames[at];
    const step = steps[number];
    const place = steps.length > 1 && `Step ${number + 1} of ${steps.length}`;
    const label = h("span", { class: "badge" }, step.label);
    fill(heading, label, place && h("span", { class: "muted small" }, place));
    const first = at - sentence;
    const read = step.sentences.slice(0, sentence + 1);
    fill(
      lines,
      read.map((each, index) => line(each, index === sentence, () => turnTo(first + index))),
    );
    unfold.hidden = !step.folded;
    controls.hidden = frames.length === 1;
    back.ariaDisabled = String(at === 0);
    fill(play, "Play");
    fill(next, at === frames.length - 1 ? "Again" : "Next");
    progress.max = frames.length;
    progress.value = at + 1;
    highlight(step, sentence);
  }

  /**
   * @param {Step} step
   * @param {number} sentence
   */
  function highlight(step, sentence) {
    // Cells past a cut side are spoken of, but not drawn.
    const drawn = (/** @type {import("../../lib/types.js").Cell[]} */ cells) =>
      cells.filter((cell) => board.state.symbol(cell));
    const marks = highlightsOf(step, sentence).map((mark) => ({
      ...mark,
      cells: drawn(mark.cells),
    }));
    const goal = proof && at < frames.length - 1 ? [proof.cell] : [];
    board.show({ highlights: [{ cells: goal, tone: "focus", label: "?" }, ...marks] });
    const spoken = drawn(current().phrases.flatMap(({ cells = [] }) => cells));
    if (spoken.length) board.reveal(spoken);
    board.announce(textOf(current()));
  }

  return {
    element,

    /** @param {Proof} shown */
    show(shown) {
      proof = shown;
      steps = fold(shown.steps, (cell) => board.state.symbol(cell) === "F");
      frames = framesOf(steps);
      title.textContent = `Why ${shown.name} is ${shown.is_mine ? "a mine" : "safe"}`;
      element.hidden = false;
      turnTo(0);
    },

    clear() {
      clearTimeout(timer);
      if (proof) board.show({ highlights: [] });
      proof = null;
      element.hidden = true;
    },
  };
}

/**
 * @param {Sentence} sentence
 * @param {boolean} isCurrent
 * @param {() => void} onclick
 */
function line({ phrases, depth }, isCurrent, onclick) {
  const item = h("li", { "aria-current": isCurrent ? "step" : null, onclick }, phrases.map(words));
  item.style.setProperty("--depth", String(Math.min(depth, 4)));
  return item;
}

/** @param {Phrase} phrase */
function words({ text, role }) {
  if (!role) return text;
  return h(role === "struck" ? "s" : "b", { class: `tone-${TONES[role]} ${role}` }, text);
}

/** @param {Sentence} sentence */
function textOf({ phrases }) {
  return phrases.map(({ text }) => text).join("");
}
