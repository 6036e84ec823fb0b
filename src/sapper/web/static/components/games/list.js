/** The latest games, each linked to its review or, if unfinished, back to play. */

import { call } from "../../lib/api.js";
import { button, confirmAction, iconButton, toast } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { href } from "../../lib/router.js";
import { MEANINGS } from "../figures.js";
import { bbbvDone, dayAndTime, decimal, levelName, markName } from "./words.js";

/** @import { Entry } from "./words.js" */

await useStyles(import.meta.resolve("./games.css"));

const RESULTS = { won: ["Won", "good"], lost: ["Lost", "bad"], playing: ["Unfinished", ""] };

/**
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {object} [options.mode] Only games of this mode; without it, each game's level shows.
 * @param {() => void} [options.onDelete] Offers to delete each game, and is called after.
 */
export function gameList({ signal, mode, onDelete }) {
  const body = h("tbody");
  const more = button("Show more", load, { class: "quiet", hidden: true });
  const table = h("table", { class: "games", hidden: true }, h("thead", {}, headings()), body);
  const note = h("p", { class: "muted", hidden: true });

  function headings() {
    return h(
      "tr",
      {},
      h("th", {}, "Played"),
      !mode && h("th", {}, "Level"),
      h("th", {}, "Result"),
      h("th", { class: "number" }, "Time"),
      ["3BV", "3BV/s", "IOE"].map((name) =>
        h("th", { class: "number detail", title: MEANINGS[name] }, name),
      ),
      onDelete && h("th", {}, h("span", { class: "visually-hidden" }, "Delete")),
    );
  }

  /** @param {Entry} game */
  function row(game) {
    const [result, tone] = RESULTS[game.status];
    const link = href(game.status === "playing" ? "play" : "review", { game: game.id });
    const marks = game.marks.length > 0 && [
      h("span", { class: "muted small detail" }, game.marks.map(markName).join(", ")),
      h("span", { class: "muted small brief" }, "assisted"),
    ];
    const details = [bbbvDone(game), decimal(game.bbbv_per_second), decimal(game.ioe)];
    return h(
      "tr",
      {},
      h("td", {}, h("a", { href: link }, dayAndTime(game.started))),
      !mode && h("td", {}, levelName(game.mode).replace("/", "/\u200b")),
      h("td", {}, h("span", { class: `badge ${tone}` }, result), " ", marks),
      h("td", { class: "number" }, clockTime(game.seconds, 2)),
      details.map((text) => h("td", { class: "number detail" }, text)),
      onDelete &&
        h(
          "td",
          { class: "action" },
          iconButton("trash", "Delete this game", () => remove(game)),
        ),
    );
  }

  /** @param {Entry} game */
  async function remove(game) {
    const text = `The game of ${dayAndTime(game.started)} will be gone for good.`;
    if (!(await confirmAction("Delete this game?", text, "Delete"))) return;
    await call("history/delete", { games: [game.id] }).then(onDelete, (error) =>
      toast(error.message, "bad"),
    );
  }

  async function load() {
    more.disabled = true;
    try {
      /** @type {{games: Entry[], more: boolean}} */
      const page = await call("history/games", { mode, skip: body.rows.length }, { signal });
      body.append(...page.games.map(row));
      more.hidden = !page.more;
      table.hidden = body.rows.length === 0;
      note.hidden = !table.hidden;
      fill(note, "No games yet. ", h("a", { href: href("play") }, "Play one"), ".");
    } catch (error) {
      note.hidden = false;
      fill(note, /** @type {Error} */ (error).message);
    }
    more.disabled = false;
  }

  load();
  return h("div", { class: "stack" }, table, note, more);
}
