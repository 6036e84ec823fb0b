/** The game screen. `?game=ID` resumes a game, and `?board=CODE` starts one on a shared board. */

import { Board } from "../../board/board.js";
import { analyserParams } from "../../lib/analyser-link.js";
import { button, toast, waiting } from "../../lib/controls.js";
import { fill, h, listenToShortcuts, useStyles } from "../../lib/dom.js";
import { go, setParams } from "../../lib/router.js";
import { Connection } from "./connection.js";
import { Field } from "./field.js";
import { Hints } from "./hints.js";
import { controlsCard } from "./keys.js";
import { marksLine, problemLine } from "./notices.js";
import { Odds } from "./odds.js";
import { resultCard } from "./result.js";
import { newGame, setupBar } from "./setup.js";
import { statusBar } from "./status.js";
import { Table } from "./table.js";
import { Watch } from "./watch.js";

/** @import { Cell } from "../../lib/types.js" */
/** @import { Game, Menu } from "./connection.js" */

await useStyles(import.meta.resolve("./play.css"));

/**
 * @param {HTMLElement} root
 * @param {import("../../lib/router.js").Visit} visit
 */
export async function mount(root, { params, signal }) {
  fill(root, waiting("Setting up the board…"));
  /** @type {Menu} */
  let menu;
  /** @type {{table: Table, field: Field} | undefined} */
  let screen;
  const asked = params.get("game");
  const connection = new Connection(
    asked,
    {
      onMenu(heard) {
        menu = heard;
      },
      onGame(game) {
        if (screen) return screen.table.update(game);
        screen = build(root, game, menu, connection);
        if (asked && asked !== game.id)
          toast("That game is not in the history, so here is a new one.");
      },
      onLine: (up) => screen?.field.setLine(up),
    },
    signal,
  );
  const text = params.get("board");
  const refusal = text && (await connection.send({ type: "board", text }));
  if (refusal) toast(refusal, "bad");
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
      table.amongMoves(() => (odds.asking ? explain(cell) : field.play(gesture, cell)));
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
  const toAnalyser = () => table.inTurn(() => table.game.paused || openInAnalyser(table));
  const analyse = button("Analyse", toAnalyser, {
    icon: "search",
    title: "Open in the analyser (A)",
  });
  table.follow(() => {
    analyse.disabled = table.game.paused;
  });
  const actions = {
    newGame: () => table.inTurn(() => newGame(table)),
    togglePause: () => field.togglePause(),
  };
  layOut(root, table, {
    setup: setupBar(table, menu),
    status: statusBar(table, actions),
    field,
    tools: [hints.button, odds.button, watch.button, analyse],
    cards: [problemLine(table), resultCard(table), table.panel, odds.summary, controlsCard()],
  });
  fitBoard(root, table);
  listenToShortcuts(
    {
      n: actions.newGame,
      f2: actions.newGame,
      r: () => table.retry(),
      p: actions.togglePause,
      g: () => field.toggleFlagMode(),
      o: () => odds.toggle(),
      h: () => hints.advance(),
      w: () => explain(pointedAt ?? board.state.cursor),
      a: toAnalyser,
      escape: () => table.inTurn(() => (odds.asking ? odds.ask(false) : table.closePanel())),
    },
    signal,
  );
  setParams({}); // so that a reload returns to this game, and does not start it again
  board.focus();
  return { table, field };
}

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {{setup: Node, status: Node, field: Field, tools: Node[], cards: Node[]}} parts
 */
function layOut(root, table, { setup, status, field, tools, cards }) {
  const under = [field.flagButton, marksLine(table), ...table.board.zoomButtons()];
  const stage = h(
    "div",
    { class: "stage" },
    status,
    field.element,
    h("div", { class: "under-board" }, under),
  );
  const side = h("div", { class: "stack side" }, h("div", { class: "tools" }, tools), cards);
  const title = h("h1", { class: "visually-hidden" }, "Play");
  fill(root, title, setup, h("div", { class: "game" }, stage, side));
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
    if (fresh) board.viewport.reveal([game.last_cell], 4);
    board.moveCursor(game.last_cell);
  });
}

/** @param {Table} table */
async function openInAnalyser(table) {
  await table.assist("analyser");
  go("analyse", analyserParams(table.game.position, table.game.result?.code));
}
