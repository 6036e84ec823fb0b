/**
 * A mode's headline figures and best times.
 *
 * @typedef {object} Statistics
 * @property {number} games
 * @property {number} wins
 * @property {number} marked_games
 * @property {number} marked_wins
 * @property {number} streak
 * @property {number} best_streak
 * @property {Entry[]} best_times
 * @property {Period[]} trend
 */

import { figures } from "../../components/figures.js";
import { day, decimal, levelName, rulesName } from "../../components/games/words.js";
import { h } from "../../lib/dom.js";
import { chanceText, clockTime, plural } from "../../lib/format.js";
import { href } from "../../lib/router.js";

/** @import { Entry, Mode } from "../../components/games/words.js" */
/** @import { Period } from "./trends.js" */

/**
 * @param {Mode} mode
 * @param {Statistics} statistics
 */
export function headline(mode, statistics) {
  const { games, wins, marked_games, marked_wins, best_times } = statistics;
  const values = {
    "Best time": best_times.length ? clockTime(best_times[0].seconds, 2) : "–",
    "Win rate": games ? chanceText(wins / games, true) : "–",
    Wins: wins.toLocaleString("en"),
    Games: games.toLocaleString("en"),
    Streak: statistics.streak,
    "Best streak": statistics.best_streak,
  };
  const aside = `Not counted: ${plural(marked_games, "assisted game")}, ${marked_wins.toLocaleString("en")} of them won.`;
  return h(
    "section",
    { class: "card stack wide headline" },
    h("h2", {}, levelName(mode), h("span", { class: "muted" }, ` · ${rulesName(mode)}`)),
    figures(values),
    marked_games > 0 && h("p", { class: "muted small" }, aside),
  );
}

/** @param {Entry[]} games */
export function bestTimes(games) {
  const rows = games.map((game, rank) =>
    h(
      "tr",
      {},
      h("td", { class: "muted" }, rank + 1),
      h("td", {}, h("a", { href: href("review", { game: game.id }) }, clockTime(game.seconds, 2))),
      h("td", { class: "number" }, game.bbbv),
      h("td", { class: "number" }, decimal(game.bbbv_per_second)),
      h("td", { class: "number muted" }, day(game.started)),
    ),
  );
  const numbers = ["3BV", "3BV/s", "Played"].map((name) => h("th", { class: "number" }, name));
  const head = h("thead", {}, h("tr", {}, h("th", {}, "Rank"), h("th", {}, "Time"), numbers));
  return h(
    "section",
    { class: "card stack best-times" },
    h("h2", {}, "Best times"),
    games.length
      ? h("table", { class: "games" }, head, h("tbody", {}, rows))
      : h("p", { class: "muted" }, "Win a game without help to set one."),
  );
}
