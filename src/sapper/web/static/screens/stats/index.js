/** The statistics screen: one mode's records, trends, missed deductions and games. */

import { gameList } from "../../components/games/list.js";
import { levelName, rulesName, sizeOf } from "../../components/games/words.js";
import { call } from "../../lib/api.js";
import { waiting } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";
import { href } from "../../lib/router.js";
import { keeping } from "./keeping.js";
import { missedCard } from "./missed.js";
import { bestTimes, headline } from "./records.js";
import { trends } from "./trends.js";

/** @import { Mode } from "../../components/games/words.js" */
/** @import { Visit } from "../../lib/router.js" */
/** @import { Statistics } from "./records.js" */

/**
 * @typedef {object} Overview
 * @property {string | null} problem
 * @property {{mode: Mode, games: number}[]} modes
 * @property {Mode | null} mode
 * @property {Statistics | null} statistics
 */

const styled = useStyles(import.meta.resolve("./stats.css")); // loads while the server adds up

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 */
export async function mount(root, { params, signal }) {
  fill(root, h("h1", {}, "Stats"), waiting("Adding up your games…"));
  const asked = params.has("size") ? Object.fromEntries(params) : null;
  /** @type {Overview} */
  const overview = await call("history/overview", { mode: asked }, { signal });
  await styled;
  const { problem, modes, mode, statistics } = overview;
  const reload = () => signal.aborted || mount(root, { params, signal, handed: undefined });
  const total = modes.reduce((sum, { games }) => sum + games, 0);
  fill(
    root,
    h("header", { class: "row spread" }, h("h1", {}, "Stats"), keeping(total, reload)),
    problem && h("p", { class: "notice bad", role: "alert" }, problem),
    mode && statistics
      ? h(
          "div",
          { class: "stats" },
          modeList(modes, mode),
          report(mode, statistics, signal, reload),
        )
      : nothingYet(),
  );
}

/** A mode as the address and the server spell it. @param {Mode} mode */
function paramsOf(mode) {
  const { start, no_guess, grade } = mode;
  const given = Object.entries({ size: sizeOf(mode), start, no_guess, grade });
  return Object.fromEntries(given.filter(([, value]) => value).map(([k, v]) => [k, String(v)]));
}

/**
 * @param {Overview["modes"]} modes
 * @param {Mode} chosen
 */
function modeList(modes, chosen) {
  const address = (/** @type {Mode} */ mode) => href("stats", paramsOf(mode));
  const links = modes.map(({ mode, games }) =>
    h(
      "a",
      { href: address(mode), "aria-current": address(mode) === address(chosen) ? "true" : null },
      h("b", {}, levelName(mode)),
      h("span", { class: "count", title: "Games" }, games.toLocaleString("en")),
      h("span", { class: "rules" }, rulesName(mode)),
    ),
  );
  const list = h("nav", { class: "modes", "aria-label": "Levels and modes" }, links);
  // On a phone it is a strip that scrolls.
  const current = links.find((link) => link.ariaCurrent);
  requestAnimationFrame(() => list.scrollTo((current?.offsetLeft ?? 0) - list.offsetLeft, 0));
  return list;
}

/**
 * @param {Mode} mode
 * @param {Statistics} statistics
 * @param {AbortSignal} signal
 * @param {() => void} onDelete
 */
function report(mode, statistics, signal, onDelete) {
  const games = gameList({ signal, mode: paramsOf(mode), onDelete });
  return h(
    "div",
    { class: "report" },
    headline(mode, statistics),
    trends(statistics.trend),
    bestTimes(statistics.best_times),
    missedCard(paramsOf(mode), signal),
    h("section", { class: "card stack wide" }, h("h2", {}, "Games"), games),
  );
}

function nothingYet() {
  return h(
    "section",
    { class: "card stack no-games" },
    h("h2", {}, "No games yet"),
    h(
      "p",
      { class: "muted" },
      "Every game is kept, and your best times and trends will show here.",
    ),
    h("a", { class: "button primary", href: href("play") }, "Play a game"),
  );
}
