/**
 * A proof as a list of frames: one sentence each, with what the board shows while it is read.
 *
 * @typedef {"clue" | "group" | "other" | "safe" | "mine" | "if-safe" | "if-mine" | "struck"
 *   | "broken"} Role
 * @typedef {{text: string, role?: Role, cells?: Cell[]}} Phrase
 * @typedef {{phrases: Phrase[], depth: number}} Sentence `depth` counts open suppositions.
 *
 * @typedef {object} Step
 * @property {string} rule
 * @property {string} label
 * @property {Cell[]} safe
 * @property {Cell[]} mines
 * @property {Sentence[]} sentences
 * @property {{cell: Cell, letter: string}[]} letters
 * @property {Step[]} [folded] The easy steps that this one stands for.
 *
 * @typedef {object} Proof As `Proof.to_json` writes it.
 * @property {Cell} cell
 * @property {string} name
 * @property {boolean} is_mine
 * @property {string} kind
 * @property {string} rule
 * @property {Step[]} steps
 *
 * @typedef {{step: number, sentence: number}} Frame
 */

import { plural } from "../../lib/format.js";

/** @import { Cell } from "../../lib/types.js" */
/** @import { Highlight } from "../../board/state.js" */

/** @type {Record<Role, Highlight["tone"]>} */
export const TONES = {
  clue: "c",
  group: "a",
  other: "b",
  safe: "safe",
  mine: "mine",
  "if-safe": "safe",
  "if-mine": "mine",
  struck: "doubt",
  broken: "conflict",
};
const LONGEST_RUN = 3;

/**
 * The steps, with each long run of one-clue groundwork folded into one, and likewise any
 * groundwork that only proves the player's own flags.
 * @param {Step[]} steps
 * @param {(cell: Cell) => boolean} isFlagged
 */
export function fold(steps, isFlagged) {
  /** @type {Step[]} */
  const shown = [];
  /** @type {Step[]} */
  let run = [];
  for (const step of steps) {
    if (step !== steps.at(-1) && (step.rule === "all-mines" || step.rule === "all-safe")) {
      run.push(step);
      continue;
    }
    const flagged = run.every(({ safe, mines }) => !safe.length && mines.every(isFlagged));
    const folds = run.length > (flagged ? 1 : LONGEST_RUN);
    shown.push(...(folds ? [summary(run, flagged)] : run), step);
    run = [];
  }
  return shown;
}

/**
 * @param {Step[]} folded
 * @param {boolean} flagged
 * @returns {Step}
 */
function summary(folded, flagged) {
  const [safe, mines] = [folded.flatMap((s) => s.safe), folded.flatMap((s) => s.mines)];
  /** @type {Phrase[]} */
  const found = [
    { text: plural(mines.length, flagged ? "flag" : "mine"), role: "mine", cells: mines },
    { text: plural(safe.length, "safe cell"), role: "safe", cells: safe },
  ];
  const [first, second] = found.filter(({ cells }) => cells?.length);
  const phrases = [
    { text: flagged ? "One number at a time confirms your " : "One number at a time gives " },
    ...(second ? [first, { text: " and " }, second] : [first]),
    { text: "." },
  ];
  const sentences = [{ phrases, depth: 0 }];
  return { rule: "groundwork", label: "Groundwork", safe, mines, sentences, letters: [], folded };
}

/**
 * @param {Step[]} steps
 * @returns {Frame[]}
 */
export function framesOf(steps) {
  return steps.flatMap(({ sentences }, step) => sentences.map((_, at) => ({ step, sentence: at })));
}

/**
 * What one sentence points at, over what still stands from those before it in its step.
 * @param {Step} step
 * @param {number} index
 * @returns {Highlight[]}
 */
export function highlightsOf(step, index) {
  /** @type {Sentence[]} */
  let standing = [];
  for (const sentence of step.sentences.slice(0, index + 1)) {
    const lasting = lastingRoles(step, sentence);
    standing = standing
      .filter((earlier) => earlier.depth <= sentence.depth)
      .map((earlier) => ({
        ...earlier,
        phrases: earlier.phrases.filter(({ role }) => role && lasting.includes(role)),
      }));
    standing.push(sentence);
  }
  const marks = standing.flatMap(({ phrases }) => phrases.flatMap(marksOf));
  /** @type {Highlight[]} */
  const letters = step.letters.map(({ cell, letter }) => ({
    cells: [cell],
    tone: "a",
    label: letter,
  }));
  // The same mark twice would double its tint.
  return [...new Map(marks.map((mark) => [JSON.stringify(mark), mark])).values(), ...letters];
}

/**
 * The roles whose earlier marks stay while this sentence is read.
 * @param {Step} step
 * @param {Sentence} sentence
 */
function lastingRoles({ rule }, { phrases }) {
  const roles = ["safe", "mine", "if-safe", "if-mine"];
  if (rule === "suppose") return roles;
  const namesAClue = phrases.some(({ role }) => role === "clue");
  return [...roles, "group", ...(namesAClue ? [] : ["clue"])];
}

/**
 * @param {Phrase} phrase
 * @returns {Highlight[]}
 */
function marksOf({ role, cells = [] }) {
  if (!role || role === "struck") return [];
  const tone = TONES[role];
  const label = { "if-safe": "✓", "if-mine": "✱" }[/** @type {string} */ (role)];
  if (label) return cells.map((cell) => ({ cells: [cell], tone, label }));
  return [{ cells, tone }];
}
