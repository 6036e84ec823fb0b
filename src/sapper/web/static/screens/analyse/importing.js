/** Ways in: pasted text or pictures, chosen or dropped files, and links. */

import { call } from "../../lib/api.js";
import { button, openDialog, waiting } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

/** @import { Draft } from "./draft.js" */

/** @param {{onDraft: (draft: Draft) => void, signal: AbortSignal}} options */
export function importer({ onDraft, signal }) {
  const status = h("div", { class: "stack", role: "status" });
  let reading = new AbortController();

  /**
   * @param {Blob} content
   * @param {Element} report Where to show progress and faults.
   * @returns {Promise<boolean>} Whether it could be read.
   */
  async function read(content, report = status) {
    reading.abort();
    reading = new AbortController();
    const wanted = AbortSignal.any([signal, reading.signal]);
    const query = { name: content instanceof File ? content.name : "" };
    fill(report, waiting("Reading…"));
    try {
      const { readings } = await call("analyser/read", content, { signal: wanted, query });
      const drafts = readings.map((/** @type {any} */ each) => draftOf(each, content));
      fill(report);
      fill(status);
      if (drafts.length > 1) chooseNotation(drafts, readings, onDraft);
      else onDraft(drafts[0]);
      return true;
    } catch (error) {
      const text = /** @type {Error} */ (error).message;
      if (!wanted.aborted) fill(report, h("p", { class: "notice bad" }, text));
      return false;
    }
  }

  function askForText() {
    const label = "A grid, a link or a game ID";
    const box = h("textarea", { rows: 9, wrap: "off", spellcheck: "false", "aria-label": label });
    const report = h("div", { role: "status" });
    const submit = async (content = new Blob([box.value])) => {
      if (await read(content, report)) dialog.close();
    };
    const help = `${label}, from Sapper or most other programs. A screenshot can be pasted too.`;
    const action = button("Analyse", () => submit(), { class: "primary" });
    const parts = [h("p", { class: "muted small" }, help), box, report];
    const dialog = openDialog("Paste a position", parts, h("div", { class: "row end" }, action));
    box.addEventListener("paste", ({ clipboardData }) => {
      const file = pastedFile(clipboardData);
      if (file) submit(file);
    });
    box.focus();
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const { target, clipboardData } = event;
    if (target instanceof Element && target.closest("input[type=number], dialog")) return;
    const text = clipboardData?.getData("text/plain");
    const content = pastedFile(clipboardData) ?? (text ? new Blob([text]) : null);
    if (!content) return;
    event.preventDefault();
    read(content);
  }

  /** A dropped file comes by way of the shell; this takes dragged text. @param {DragEvent} event */
  function onDrag(event) {
    const data = event.dataTransfer;
    if (!data || data.types.includes("Files") || document.querySelector("dialog")) return;
    event.preventDefault();
    if (event.type === "drop") read(new Blob([data.getData("text/plain")]));
  }

  addEventListener("paste", onPaste, { signal });
  addEventListener("dragover", onDrag, { signal });
  addEventListener("drop", onDrag, { signal });
  return { status, read, askForText };
}

/** A spreadsheet copies its cells as text and as a picture too. @param {DataTransfer | null} data */
function pastedFile(data) {
  return data?.getData("text/plain").includes("\t") ? undefined : data?.files[0];
}

/**
 * @param {any} reading One of the server's.
 * @param {Blob} file
 * @returns {Draft}
 */
function draftOf({ position, board, uncertain, picture, format, summary, notes }, file) {
  const source = format === "analyser-link" ? null : { summary, notes };
  return { position, board, uncertain, source, picture: picture && { ...picture, file } };
}

/**
 * @param {Draft[]} drafts
 * @param {{format: string}[]} readings
 * @param {(draft: Draft) => void} onDraft
 */
function chooseNotation(drafts, readings, onDraft) {
  const options = drafts.map((draft, index) => {
    const choose = () => {
      dialog.close();
      onDraft(draft);
    };
    return h(
      "div",
      { class: "card stack notation-choice" },
      h("p", { class: "small" }, draft.source?.summary),
      h("pre", { tabindex: 0 }, draft.position.rows.join("\n")),
      button(`Use ${readings[index].format}`, choose),
    );
  });
  const lead = "This grid makes sense in more than one notation. Here it is as each would read it.";
  const dialog = openDialog("Which notation is it?", h("p", {}, lead), options);
}
