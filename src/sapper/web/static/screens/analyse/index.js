/** The analyser: paint, paste or drop any position, and see its odds and proofs. */

import { copyPictureButton } from "../../components/picture.js";
import { analyserParams } from "../../lib/analyser-link.js";
import { button, fileButton, iconButton } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";
import { href, setParams } from "../../lib/router.js";
import { answerCard } from "./answer.js";
import { blank, Drafts, isBlank } from "./draft.js";
import { editor } from "./editor.js";
import { copyLink, offerToSave } from "./exporting.js";
import { importer } from "./importing.js";
import { OPEN, WHY } from "./palette.js";
import { setupCard } from "./setup.js";
import { boardCard, sourceNotes } from "./source.js";

/** @import { Draft } from "./draft.js" */

await useStyles(import.meta.resolve("./analyse.css"));

const ADDRESS_MS = 200; // browsers refuse an address that changes many times a second
const FIRST_BRUSH = "1";
const EXAMPLE = "6x5x7\n......\n......\n12121.\n00001.\n00001.";

// Kept between visits, so that a look at another screen loses nothing.
const drafts = new Drafts(blank(9, 9));

/**
 * @param {HTMLElement} root
 * @param {import("../../lib/router.js").Visit} visit
 */
export function mount(root, { params, handed, signal }) {
  const known = boardCard(drafts, signal);
  const { board, tools } = editor(drafts, {
    onWhy: (cell) => answer.explain(cell),
    onOpen: (cell) => known.open(cell),
    signal,
  });
  const answer = answerCard({ board, onSettled });
  const setup = setupCard(drafts);
  const source = sourceNotes(drafts, signal);
  const imports = importer({ onDraft: load, signal });
  const undo = iconButton("undo", "Undo", () => drafts.undo());
  const redo = iconButton("redo", "Redo", () => drafts.redo());
  const wipe = iconButton("trash", "Clear the board", () => {
    load(blank(board.state.width, board.state.height));
  });
  let addressTimer = 0;

  /** @param {Draft} draft */
  function load(draft) {
    chooseTool(draft);
    drafts.push(draft);
  }

  /** @param {Draft} draft */
  function chooseTool(draft) {
    const untouched = !/\d/.test(draft.position.rows.join(""));
    tools.tool = isBlank(draft) ? FIRST_BRUSH : draft.board && untouched ? OPEN : WHY;
  }

  /** @param {import("../../lib/types.js").Analysis | null} analysis */
  function onSettled(analysis) {
    known.settle(analysis);
    // Advice scrolls to its cells, which must not happen under a brush.
    if (!known.clearing && [WHY, OPEN].includes(tools.tool)) answer.advise();
  }

  function draw() {
    const draft = drafts.now;
    const waitsForInput = isBlank(draft) && draft.position.mine_count === null;
    answer.show(draft, waitsForInput && welcome(() => imports.read(new Blob([EXAMPLE]))));
    for (const part of [setup, source, known]) part.update();
    tools.offerOpening(draft.board !== null);
    undo.ariaDisabled = String(drafts.past.length === 0);
    redo.ariaDisabled = String(drafts.future.length === 0);
  }

  drafts.onChange = () => {
    draw();
    fill(imports.status);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => signal.aborted || setParams(addressOf(drafts.now)), ADDRESS_MS);
  };
  tools.element.addEventListener("change", () => tools.tool === WHY && answer.advise());
  addEventListener("keydown", undoByKeys, { signal });

  const inAndOut = [
    button("Paste", imports.askForText, { icon: "paste" }),
    ...fileButton("Open file", "", imports.read),
    button("Save", () => offerToSave(drafts.now), { icon: "download" }),
    button("Copy link", () => copyLink(drafts.now), { icon: "link" }),
    copyPictureButton(() => {
      const { position, uncertain } = drafts.now;
      return { position, uncertain, best: answer.best };
    }),
  ];
  const history = h("div", { class: "row tight" }, undo, redo, wipe, board.zoomButtons());
  const toolbar = h("div", { class: "row spread" }, tools.element, history);
  const work = [imports.status, toolbar, board.element, source.notes, source.screenshot];
  const panel = [setup.element, known.element, answer.element];
  fill(
    root,
    h(
      "div",
      { class: "row spread" },
      h("h1", {}, "Analyse"),
      h("div", { class: "row ways" }, inAndOut),
    ),
    h(
      "div",
      { class: "split" },
      h("div", { class: "stack work" }, work),
      h("div", { class: "stack panel" }, panel),
    ),
  );
  chooseTool(drafts.now);
  draw();

  const address = href("analyse", Object.fromEntries(params));
  if (handed?.file) imports.read(handed.file);
  else if (params.size === 0) setParams(addressOf(drafts.now));
  else if (address !== href("analyse", addressOf(drafts.now))) imports.read(new Blob([address]));
}

/** @param {Draft} draft */
function addressOf(draft) {
  const untouched = isBlank(draft) && drafts.past.length === 0;
  return untouched ? {} : analyserParams(draft.position, draft.board);
}

/** @param {KeyboardEvent} event */
function undoByKeys(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  if (document.querySelector("dialog")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) drafts.redo();
  else drafts.undo();
}

/** @param {() => void} showExample */
function welcome(showExample) {
  return [
    h("h2", {}, "Bring any position"),
    h("p", {}, "Paste or drop a screenshot, a typed grid, a board file, a link or a game ID."),
    h(
      "p",
      { class: "muted small" },
      "Or paint it: pick a number and click, or click a cell and type. Right-click flags or covers.",
    ),
    button("Try an example", showExample),
  ];
}
