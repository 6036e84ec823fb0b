/** The card that ends a game: its figures, and what to do next. */

import { figures } from "../../components/figures.js";
import { bbbvDone, decimal } from "../../components/games/words.js";
import { call } from "../../lib/api.js";
import { button, copyText } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { href } from "../../lib/router.js";

/** @import { Game } from "./connection.js" */
/** @import { Table } from "./table.js" */

const SUFFIXES = ["", "st", "nd", "rd"];

/**
 * @param {HTMLElement} heading
 * @param {Game} game
 */
async function praise(heading, game) {
  const { place } = await call("game/standing", { game: game.id }).catch(() => ({ place: null }));
  const text = place === 1 ? "Best time" : `${place}${SUFFIXES[place] ?? "th"} best time`;
  if (place) heading.append(h("span", { class: "badge good" }, text));
}

/** @param {Table} table */
export function resultCard(table) {
  const card = h("section", { "aria-label": "Result" });
  table.follow(({ moved }) => {
    const { game } = table;
    const { result } = game;
    if (!result && card.contains(document.activeElement)) table.board.focus();
    card.hidden = !result;
    if (!result || !moved) return;
    const won = game.status === "won";
    const link = new URL(href("play", { board: result.code }), location.href).href;
    const review = { class: "button primary", href: href("review", { game: game.id }) };
    const heading = h("h2", {}, icon(won ? "check" : "close"), won ? "You won" : "You hit a mine");
    if (game.marks.includes("auto")) heading.lastChild?.replaceWith(won ? "Won" : "Lost");
    if (won && game.marks.length === 0) praise(heading, game);
    card.className = `card stack result ${game.status}`;
    fill(
      card,
      heading,
      figures({
        Time: clockTime(game.seconds, 2),
        "3BV": bbbvDone(result),
        "3BV/s": decimal(result.bbbv_per_second),
        Clicks: result.clicks,
        IOE: decimal(result.ioe),
        Openings: result.openings,
      }),
      h("a", review, won ? "Review this game" : "Review: mistake or bad luck?"),
      button("Play this board again", () => table.retry(), {
        icon: "retry",
        title: "Play this board again (R)",
      }),
      h(
        "div",
        { class: "pair" },
        button("Copy link", () => copyText(link, "Link"), { icon: "link" }),
        button("Copy code", () => copyText(result.code, "Code"), { icon: "copy" }),
      ),
    );
  });
  return card;
}
