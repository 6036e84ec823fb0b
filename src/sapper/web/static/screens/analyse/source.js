/** Where the draft came from: what was read, its screenshot, or the board behind it. */

import { pictureOverlay } from "../../components/picture.js";
import { call } from "../../lib/api.js";
import { button, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { go } from "../../lib/router.js";
import { Turns } from "../../lib/turns.js";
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
  /** Null until this draft's odds have come. @type {Cell[] | null} */
  let safe = null;
  /** The draft that the last opening made. Any other edit stops what is under way. @type {Draft | null} */
  let reached = null;
  let opening = false;
  let clearing = false;
  const turns = new Turns(() => !opening && safe !== null);

  const step = button("Open safe cells", () => turns.take(openSafeCells));
  const clear = button("Prove to the end", () => {
    clearing = !clearing;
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

  function openSafeCells() {
    if (safe?.length) uncover(safe);
    else stop();
  }

  /** @param {Cell[]} cells */
  async function uncover(cells) {
    const draft = drafts.now;
    const question = { position: draft.position, board: draft.board, cells };
    opening = true;
    try {
      const { position } = await call("analyser/uncover", question, { signal });
      if (String(position.rows) === String(draft.position.rows)) clearing = false;
      else if (draft === drafts.now) {
        reached = { ...draft, position };
        drafts.push(reached);
      }
    } catch (error) {
      if (!signal.aborted) toast(/** @type {Error} */ (error).message, "bad");
      stop();
    }
    opening = false;
    goOn();
  }

  function stop() {
    clearing = false;
    turns.drop();
  }

  function goOn() {
    turns.release();
    if (clearing && turns.ready()) openSafeCells();
    if (safe) step.disabled = clear.disabled = safe.length === 0;
    fill(clear, clearing ? "Stop" : "Prove to the end");
  }

  return {
    element,
    /** @param {Cell} cell */
    open(cell) {
      turns.take(
        () => uncover([cell]),
        () => !opening,
      );
    },
    get clearing() {
      return clearing;
    },
    update() {
      element.hidden = !drafts.now.board;
      safe = null;
      if (drafts.now !== reached) stop();
      goOn();
    },
    /** @param {Analysis | null} analysis */
    settle(analysis) {
      safe = analysis?.safe ?? [];
      goOn();
    },
  };
}
