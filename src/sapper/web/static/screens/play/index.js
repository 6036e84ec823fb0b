/** The game screen. `?game=ID` resumes a game, and `?board=CODE` starts one on a shared board. */

import { Board } from "../../board/board.js";
import { button, toast, waiting } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";
import { go, setParams } from "../../lib/router.js";
import { analyserParams } from "../analyse/link.js";
import { Connection } from "./connection.js";
import { Field } from "./field.js";
import { Hints } from "./hints.js";
import { controlsCard, listenToShortcuts } from "./keys.js";
import { Odds } from "./odds.js";
import { resultCard } from "./result.js";
import { newGame, setupBar } from "./setup.js";
import { statusBar } from "./status.js";
import { Table } from "./table.js";
import { Watch } from "./watch.js";

/** @import { Cell } from "../../lib/types.js" */
/** @import { Game, Menu } from "./connection.js" */

await useStyles(import.meta.resolve("./play.css"));

/** @type {Record<string, string>} */
const MARKS = {
  hint: "hints",
  odds: "odds",
  analyser: "the analyser",
  retry: "a second try",
  known: "a known board",
  auto: "Sapper's moves",
};

/**
 * @param {HTMLElement} root
 * @param {import("../../lib/router.js").Visit} visit
 */
export function mount(root, { params, signal }) {
  fill(root, waiting("Setting up the board…"));
  /** @type {Menu} */
  let menu;
  /** @type {{table: Table, field: Field} | undefined} */
  let screen;
  const connection = new Connection(
    params.get("game"),
    {
      onMenu(heard) {
        menu = heard;
      },
      onGame(game) {
        if (screen) screen.table.update(game);
        else screen = build(root, game, menu, connection);
      },
      onLine: (up) => screen?.field.setLine(up),
    },
    signal,
  );
  const text = params.get("board");
  if (text)
    connection.send({ type: "board", text }).then((refusal) => refusal && toast(refusal, "bad"));
}

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {Menu} menu
 * @param {Connection} connection
 */
function build(root, game, menu, connection) {
  const { signal } = connection;
  /** @type {Cell | null} */
  let pointedAt = null;
  /** @type {Board} */
  const board = new Board({
    label: "Minefield",
    signal,
    maxCell: 48,
    onGesture(gesture, cell) {
      if (odds.asking) explain(cell);
      else field.play(gesture, cell);
    },
    onHover(cell) {
      pointedAt = cell;
    },
  });
  const table = new Table(game, board, connection);
  const field = new Field(table);
  const [hints, watch] = [new Hints(table), new Watch(table)];
  const explain = (/** @type {Cell} */ cell) => {
    odds.ask(false);
    hints.explain(cell);
  };
  const odds = new Odds(table, explain);
  const analyse = button("Analyse", () => openInAnalyser(table), {
    icon: "search",
    title: "Open in the analyser (A)",
  });
  table.follow(() => {
    analyse.disabled = table.game.paused;
  });
  const actions = { newGame: () => newGame(table), togglePause: () => field.togglePause() };
  const stage = h(
    "div",
    { class: "stage" },
    statusBar(table, actions),
    field.element,
    h("div", { class: "under-board" }, field.flagButton, marksLine(table), board.zoomButtons()),
  );
  const tools = h("div", { class: "tools" }, hints.button, odds.button, watch.button, analyse);
  const side = h(
    "div",
    { class: "stack side" },
    tools,
    problemLine(table),
    resultCard(table),
    table.panel,
    odds.summary,
    controlsCard(),
  );
  fill(
    root,
    h("h1", { class: "visually-hidden" }, "Play"),
    setupBar(table, menu),
    h("div", { class: "game" }, stage, side),
  );
  fitBoard(root, table);
  listenToShortcuts(
    {
      n: actions.newGame,
      f2: actions.newGame,
      r: () => table.game.result && table.send({ type: "retry" }),
      p: actions.togglePause,
      g: () => field.toggleFlagMode(),
      o: () => odds.toggle(),
      h: () => hints.advance(),
      w: () => explain(pointedAt ?? board.state.cursor),
      a: () => analyse.click(),
      escape: () => (odds.asking ? odds.ask(false) : table.closePanel()),
    },
    signal,
  );
  setParams({}); // so that a reload returns to this game, and does not start it again
  board.focus();
  return { table, field };
}

/**
 * Size the screen to each game's board, and look where the action is.
 * @param {HTMLElement} root
 * @param {Table} table
 */
function fitBoard(root, table) {
  table.follow(({ fresh, moved }) => {
    const { board, game } = table;
    if (!fresh && !(moved && game.result)) return;
    root.style.setProperty("--columns", String(game.setup.width));
    root.style.setProperty("--rows", String(game.setup.height));
    board.viewport.layout();
    if (!game.last_cell) return;
    const [row, col] = game.last_cell;
    if (fresh)
      board.reveal([
        [row - 4, col - 4],
        [row + 4, col + 4],
      ]);
    board.moveCursor(game.last_cell);
  });
}

/** @param {Table} table */
async function openInAnalyser(table) {
  await table.assist("analyser");
  go("analyse", analyserParams(table.game.position, table.game.result?.code));
}

/** @param {Table} table */
function marksLine(table) {
  const line = h("div", { class: "marks" });
  let shown = "";
  table.follow(() => {
    const { marks, setup } = table.game;
    const help = marks.map((mark) => MARKS[mark] ?? mark).join(", ");
    const state = `${help}${setup.no_guess}`;
    if (state === shown) return;
    shown = state;
    const title = `Played with ${help}, so it sets no record`;
    fill(
      line,
      setup.no_guess && h("span", { class: "badge good" }, "No-guess"),
      help && button("Assisted", () => toast(`${title}.`), { class: "badge warn", title }),
    );
  });
  return line;
}

/** @param {Table} table */
function problemLine(table) {
  const line = h("p", { class: "notice warn", role: "alert" });
  table.follow(() => {
    const problem = table.game.problem ?? "";
    line.hidden = !problem;
    if (line.textContent !== problem) line.textContent = problem;
  });
  return line;
}
