/** Ways out: a link, text, and files for other programs. */

import { analyserParams } from "../../lib/analyser-link.js";
import { post } from "../../lib/api.js";
import { button, copyText, download, openDialog } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { href } from "../../lib/router.js";

/** @import { Draft } from "./draft.js" */

/** The link leaves out the page's own query, which may hold a token. @param {Draft} draft */
export function copyLink({ position, board }) {
  const address = href("analyse", analyserParams(position, board));
  copyText(location.origin + location.pathname + address, "Link");
}

/** @param {Draft} draft */
export function offerToSave({ position, board }) {
  const report = h("div", { role: "status" });

  /**
   * @param {string} suffix
   * @param {(content: Blob) => unknown} deliver
   */
  async function save(suffix, deliver = (content) => download(content, `sapper${suffix}`)) {
    try {
      const saving = { position, suffix, board: suffix === ".mbf" ? board : null };
      const content = await (await post("analyser/save", saving)).blob();
      dialog.close();
      deliver(content);
    } catch (error) {
      fill(report, h("p", { class: "notice bad" }, /** @type {Error} */ (error).message));
    }
  }

  const copy = async (/** @type {Blob} */ content) => copyText(await content.text(), "Position");
  const noMines = "It lists every mine, so it needs a board and not just a position.";
  const dialog = openDialog(
    "Save",
    option(
      button("Copy as text", () => save(".txt", copy)),
      "To paste into a post or a terminal.",
    ),
    option(
      button("Text file", () => save(".txt")),
      "Sapper's own notation.",
    ),
    option(
      button(".mine file", () => save(".mine")),
      "The position, for JSMinesweeper. Known mines become flags.",
    ),
    option(
      button("MBF file", () => save(".mbf"), { disabled: !board }),
      board ? "The mines, for Minesweeper X or Arbiter. It keeps no start cell." : noMines,
    ),
    report,
  );
}

/**
 * @param {HTMLElement} control
 * @param {string} text
 */
function option(control, text) {
  return h("div", { class: "save-option" }, control, h("p", { class: "muted small" }, text));
}
