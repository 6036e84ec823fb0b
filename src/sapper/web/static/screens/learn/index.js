/** The guide: rules, controls, and each kind of deduction on a live board. */

import { fill, h, useStyles } from "../../lib/dom.js";
import { href, setParams } from "../../lib/router.js";
import { controls, guessing, history, rules } from "./basics.js";
import { liveExercise } from "./exercise.js";
import { LESSONS } from "./lessons.js";

/** @import { Visit } from "../../lib/router.js" */
/** @import { Lesson } from "./lessons.js" */
/** @typedef {{topic: string, title: string, content: HTMLElement[]}} Chapter */

await useStyles(import.meta.resolve("./learn.css"));

/**
 * `?topic=` names a chapter to start at; a deduction's is its rule.
 * @param {HTMLElement} root
 * @param {Visit} visit
 */
export function mount(root, { params, signal }) {
  /** @type {Chapter[]} */
  const chapters = [
    { topic: "rules", title: "The rules", content: rules() },
    { topic: "controls", title: "Controls", content: controls() },
    ...LESSONS.map((lesson) => chapterOf(lesson, signal)),
    { topic: "guessing", title: "When nothing is certain", content: guessing() },
    { topic: "history", title: "A little history", content: history() },
  ];
  const headings = new Map(chapters.map((c) => [c.topic, h("h2", { tabindex: -1 }, c.title)]));

  /** @param {string | null} topic */
  function turnTo(topic) {
    headings.get(topic ?? "")?.scrollIntoView();
    headings.get(topic ?? "")?.focus({ preventScroll: true });
  }

  const links = chapters.map(({ topic, title }) => {
    // Following the link would mount the screen afresh, and lose the reader's moves.
    const onclick = (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      setParams({ topic });
      turnTo(topic);
    };
    return h("a", { href: href("learn", { topic }), onclick }, title);
  });
  const sections = chapters.map(({ topic, content }) =>
    h("section", { class: "stack", "data-topic": topic }, headings.get(topic), content),
  );
  const contents = h("nav", { "aria-label": "Chapters" }, links);
  const title = h("h1", {}, "Learn Minesweeper");
  fill(
    root,
    h("div", { class: "guide" }, title, contents, h("div", { class: "chapters" }, sections)),
  );
  // The boards take their size in the next frame, which moves every heading under them.
  requestAnimationFrame(() => requestAnimationFrame(() => turnTo(params.get("topic"))));
}

/**
 * @param {Lesson} lesson
 * @param {AbortSignal} signal
 * @returns {Chapter}
 */
function chapterOf({ rule, title, text, real, lookAlike }, signal) {
  const boards = [
    liveExercise(real, { title, lookAlike: false, signal }),
    liveExercise(lookAlike, { title, lookAlike: true, signal }),
  ];
  const practice = {
    href: href("practice", { kind: rule }),
    "aria-label": `Practise this: ${title}`,
  };
  const words = h("p", {}, text, " ", h("a", practice, "Practise this"));
  return { topic: rule, title, content: [words, h("div", { class: "exercises" }, boards)] };
}
