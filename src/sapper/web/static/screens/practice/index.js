/** Practice: endless puzzles for one kind of deduction, at `#/practice?kind=NAME`. */

import { call, engineCompiled } from "../../lib/api.js";
import { toast } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";
import { setParams } from "../../lib/router.js";
import { recall, remember } from "../../lib/settings.js";
import { Exercise } from "./exercise.js";
import { ADVICE, topicPicker } from "./topics.js";

/** @import { Puzzle } from "./exercise.js" */
/** @import { Topic } from "./topics.js" */

await useStyles(import.meta.resolve("./practice.css"));

/**
 * @param {HTMLElement} root
 * @param {import("../../lib/router.js").Visit} visit
 */
export async function mount(root, { params, signal }) {
  /** @type {Topic[]} */
  const topics = await call("practice/topics", {}, { signal });
  const asked = params.get("kind") ?? recall("practice", "pairs");
  let topic = topics.find(({ name }) => name === asked) ?? topics[0];
  if (topic.name !== asked) toast("That link names no deduction, so here is the easiest.");
  /** The next puzzle is fetched while this one is solved. @type {Promise<Puzzle | Error> | null} */
  let ahead = null;
  let turn = 0;
  let [solved, tried] = [0, 0];

  const score = h("p", { class: "muted small" });
  const exercise = new Exercise({ signal, onNext, onFirstTry });
  const heading = h("div", { class: "row spread" }, h("h1", {}, "Practice"), score);
  const picker = topicPicker(topics, topic, choose);
  fill(root, h("div", { class: "practice stack" }, heading, picker, exercise.element));

  /** @param {boolean} right */
  function onFirstTry(right) {
    [solved, tried] = [solved + Number(right), tried + 1];
    score.textContent = `${solved} of ${tried} right first time`;
  }

  /** @returns {Promise<Puzzle | Error>} */
  function fetchPuzzle() {
    return call("practice/puzzle", { topic: topic.name }, { signal }).catch((error) => error);
  }

  async function advance() {
    const [mine, coming] = [++turn, ahead ?? fetchPuzzle()];
    ahead = null;
    exercise.wait("Finding a puzzle…");
    const puzzle = await coming;
    if (mine !== turn) return;
    if (puzzle instanceof Error) return exercise.fail(puzzle);
    exercise.begin(puzzle, ADVICE[topic.kind]);
    ahead = fetchPuzzle();
  }

  function onNext() {
    advance();
    exercise.board.focus();
  }

  /** @param {Topic} chosen */
  function choose(chosen) {
    [topic, ahead, solved, tried, score.textContent] = [chosen, null, 0, 0, ""];
    remember("practice", topic.name);
    setParams({ kind: topic.name });
    advance();
  }

  advance();
  engineCompiled(() => exercise.wait("Compiling the engine, which happens only once…"));
}
