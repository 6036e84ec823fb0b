/** Where the draft came from: what was read, its screenshot, or the board behind it. */

import { pictureOverlay } from "../../components/picture.js";
import { call } from "../../lib/api.js";
import { button, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { go } from "../../lib/router.js";
import { painted, rowsAsSeen } from "./draft.js";

/** @import { Analysis, Cell } from "../../lib/types.js" */
/** @import { Draft, Drafts } from "./draft.js" */

/**
 * @param {Drafts} drafts
 * @param {AbortSignal} signal
 */
export function sourceNotes(drafts, signal) {
  const notes = h("div", { class: "source small", role: "status" });
  const screenshot = h("div");
  /** @type {{picture: Draft["picture"], overlay: ReturnType<typeof pictureOverlay> | null}} */
  let shown = { picture: null, overlay: null };
  /** @type {Draft["source"]} */
  let told = null;

  /** @param {Cell} cell @param {string} symbol */
  const onCorrect = (cell, symbol) => drafts.push(painted(drafts.now, cell, symbol));

  function update() {
    const { source, picture, uncertain } = drafts.now;
    if (source !== told) {
      told = source;
      const lines = source ? [source.summary, ...source.notes] : [];
      fill(
        notes,
        lines.map((line) => h("p", {}, line)),
      );
    }
    if (picture !== shown.picture) {
      shown = { picture, overlay: picture && pictureOverlay({ ...picture, onCorrect, signal }) };
      fill(screenshot, shown.overlay?.element);
    }
    shown.overlay?.show({ rows: rowsAsSeen(drafts.now), uncertain });
  }

  return { notes, screenshot, update };
}

/**
 * For a board whose mines are known: open its cells, or play it.
 * @param {Drafts} drafts
 * @param {AbortSignal} signal
 */
export function boardCard(drafts, signal) {
  /** Null until this draft's odds have come. A press waits for them. @type {Cell[] | null} */
  let safe = null;
  /** The draft whose safe cells are to be opened once. @type {Draft | null} */
  let stepping = null;
  /** The draft that clearing has reached. Any other edit stops it. @type {Draft | null} */
  let clearing = null;
  let queue = Promise.resolve();

  const step = button("Open safe cells", () => {
    stepping = drafts.now;
    goOn();
  });
  const clear = button("Prove to the end", () => {
    clearing = clearing ? null : drafts.now;
    goOn();
  });
  const play = button("Play this board", () => go("play", { board: drafts.now.board ?? "" }), {
    icon: "play",
  });
  const help = "This board's mines are known, but odds and proofs use only what is open.";
  const element = h(
    "section",
    { class: "card stack", "aria-label": "Board" },
    h("p", { class: "muted small" }, help),
    h("div", { class: "row board-actions" }, step, clear, play),
  );

  /** Openings wait for one another, so that quick clicks all count. @param {Cell[]} cells */
  function open(cells) {
    queue = queue.then(async () => {
      const draft = drafts.now;
      const opening = { position: draft.position, board: draft.board, cells };
      try {
        const { position } = await call("analyser/uncover", opening, { signal });
        if (draft !== drafts.now || String(position.rows) === String(draft.position.rows)) return;
        const next = { ...draft, position };
        clearing &&= next;
        drafts.push(next);
      } catch (error) {
        if (!signal.aborted) toast(/** @type {Error} */ (error).message, "bad");
      }
    });
  }

  function goOn() {
    if (safe) {
      if (safe.length === 0) clearing = null;
      else if (clearing || stepping === drafts.now) open(safe);
      stepping = null;
      step.disabled = clear.disabled = safe.length === 0;
    }
    fill(clear, clearing ? "Stop" : "Prove to the end");
  }

  return {
    element,
    open,
    get clearing() {
      return clearing !== null;
    },
    update() {
      element.hidden = !drafts.now.board;
      safe = null;
      if (clearing !== drafts.now) clearing = null;
      goOn();
    },
    /** @param {Analysis | null} analysis */
    settle(analysis) {
      safe = analysis?.safe ?? [];
      goOn();
    },
  };
}
