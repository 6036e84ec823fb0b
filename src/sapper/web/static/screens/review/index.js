/** The review screen: a stored game, a replay that was dropped on the page, or a choice of them. */

import { gameList } from "../../components/games/list.js";
import { dayAndTime, levelName, markName, rulesName } from "../../components/games/words.js";
import { call } from "../../lib/api.js";
import { fileButton, waiting } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";
import { go, setParams } from "../../lib/router.js";
import { viewer } from "./viewer.js";

/** @import { Visit } from "../../lib/router.js" */
/** @import { Review } from "./story.js" */

await useStyles(import.meta.resolve("./review.css"));

/** The replay last opened, so that Back from a retry or the analyser returns to it. @type {File | undefined} */
let opened;

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 */
export async function mount(root, { params, handed, signal }) {
  if (handed?.file) {
    opened = handed.file;
    setParams({ replay: handed.file.name });
  }
  const file = handed?.file ?? (params.get("replay") === opened?.name ? opened : undefined);
  const game = params.get("game");
  if (!file && !game) return fill(root, choice(signal));
  fill(root, h("h1", {}, "Review"), waiting("Judging each move…"));
  /** @type {Review} */
  let review;
  try {
    review = await (file
      ? call("review/upload", file, { signal, query: { name: file.name } })
      : call("review/stored", { game }, { signal }));
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (!signal.aborted) fill(root, choice(signal, file ? `${file.name}: ${message}` : message));
    return;
  }
  const { element, start } = viewer(review, signal);
  fill(root, heading(review, file), element);
  start();
}

/**
 * @param {Review} review
 * @param {File | undefined} file
 */
function heading({ mode, started, marks = [] }, file) {
  const facts = [levelName(mode), rulesName(mode), file?.name ?? dayAndTime(started ?? 0)];
  return h(
    "header",
    { class: "row review-heading" },
    h("h1", {}, "Review"),
    h("p", { class: "muted" }, facts.join(" · ")),
    marks.length > 0 &&
      h("span", { class: "badge warn" }, `Assisted: ${marks.map(markName).join(", ")}`),
  );
}

/**
 * @param {AbortSignal} signal
 * @param {string} [fault]
 */
function choice(signal, fault) {
  const open = (/** @type {File} */ file) => go("review", {}, { file });
  return h(
    "div",
    { class: "stack review-choice" },
    h("h1", {}, "Review"),
    h(
      "p",
      { class: "muted" },
      "Mistake or bad luck? Each move is judged on what could be seen at the time.",
    ),
    fault && h("p", { class: "notice bad", role: "alert" }, fault),
    h(
      "div",
      { class: "replay-drop" },
      h("h2", {}, "Drop a replay anywhere on the page"),
      h("p", { class: "muted" }, "Arbiter (.avf), Viennasweeper (.rmv) or Metasweeper (.evf)"),
      fileButton("Choose a replay", ".avf,.rmv,.evf", open, "primary"),
    ),
    h("section", { class: "card stack" }, h("h2", {}, "Your games"), gameList({ signal })),
  );
}
