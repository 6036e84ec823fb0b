/** What the player should know about this game: how it is marked, and if it is not being saved. */

import { markName } from "../../components/games/words.js";
import { button, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function marksLine(table) {
  const line = h("div", { class: "marks" });
  let shown = "";
  table.follow(() => {
    const { marks, setup } = table.game;
    const help = marks.map(markName).join(", ");
    const state = `${help}${setup.no_guess}`;
    if (state === shown) return;
    shown = state;
    const title = `This game sets no record: ${help}`;
    fill(
      line,
      setup.no_guess && h("span", { class: "badge good" }, "No-guess"),
      help && button("Assisted", () => toast(`${title}.`), { class: "badge warn", title }),
    );
  });
  return line;
}

/** @param {Table} table */
export function problemLine(table) {
  const line = h("p", { class: "notice warn", role: "alert" });
  table.follow(() => {
    const problem = table.game.problem ?? "";
    line.hidden = !problem;
    if (line.textContent !== problem) line.textContent = problem;
  });
  return line;
}
