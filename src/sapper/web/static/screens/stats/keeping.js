/** Export, import and deletion of the whole history. */

import { call, post } from "../../lib/api.js";
import {
  button,
  confirmAction,
  download,
  fileButton,
  openDialog,
  toast,
  waiting,
} from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";

const MOST_MEGABYTES = 64;
const SHOWN_FAULTS = 5;

/**
 * @param {number} total How many games there are.
 * @param {() => void} onChange
 */
export function keeping(total, onChange) {
  const status = h("div", { role: "status" });

  /**
   * @param {string} text
   * @param {() => Promise<void>} work
   */
  async function busy(text, work) {
    fill(status, waiting(text));
    await work().catch((error) => toast(error.message, "bad"));
    fill(status);
  }

  async function exportAll() {
    download(await (await post("history/export")).blob(), "sapper-history.jsonl");
    toast("Exported every finished game. For unfinished ones too, run: sapper history export");
  }

  /** @param {File} file */
  async function importFrom(file) {
    if (file.size > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(
        `For a file over ${MOST_MEGABYTES} MB, use the command: sapper history import`,
      );
    }
    /** @type {{added: number, known: number, faults: string[]}} */
    const { added, known, faults } = await call("history/add", file);
    const result = `Added ${plural(added, "game")}; ${known.toLocaleString("en")} already here.`;
    const more = faults.length > SHOWN_FAULTS ? [`And ${faults.length - SHOWN_FAULTS} more.`] : [];
    const lines = [...faults.slice(0, SHOWN_FAULTS), ...more];
    const notices = lines.map((line) => h("p", { class: "notice bad" }, line));
    if (faults.length) openDialog("Part of the file was left out", h("p", {}, result), notices);
    else toast(result);
    onChange();
  }

  async function deleteAll() {
    const text = `${plural(total, "game")}, of every level and mode, will be gone for good. Export first to keep a copy.`;
    if (!(await confirmAction("Delete all games?", text, "Delete all"))) return;
    await busy("Deleting…", () => call("history/delete", { everything: true }).then(onChange));
  }

  const disabled = total === 0;
  return h(
    "div",
    { class: "row" },
    status,
    button("Export", () => busy("Exporting…", exportAll), { icon: "download", disabled }),
    fileButton("Import", ".jsonl", (file) => busy("Importing…", () => importFrom(file))),
    button("Delete all", deleteAll, { icon: "trash", class: "quiet", disabled }),
  );
}
