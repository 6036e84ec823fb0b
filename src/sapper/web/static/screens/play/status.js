/** The bar over the board: the mine counter, the new-game button, the clock and pause. */

import { button, iconButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";

/** @import { Table } from "./table.js" */

const TICK_MS = 100;

/**
 * @param {Table} table
 * @param {{newGame: () => void, togglePause: () => void}} actions
 */
export function statusBar(table, { newGame, togglePause }) {
  const counter = h("span", { role: "status", "aria-live": "off", "aria-label": "Mines left" });
  const clock = h("span", { role: "timer", "aria-label": "Time" });
  const restart = button("New game", newGame, { title: "New game (N)" });
  const pause = iconButton("pause", "Pause", togglePause);
  let heardAt = 0;

  function tick() {
    const { seconds, running, result } = table.game;
    const now = seconds + (running ? (performance.now() - heardAt) / 1000 : 0);
    const text = clockTime(now, result ? 2 : 0);
    if (clock.textContent !== text) clock.textContent = text;
  }

  table.follow(() => {
    const { mines_left, status, paused, result } = table.game;
    heardAt = performance.now();
    counter.textContent = String(mines_left).replace("-", "−");
    restart.className = result ? "primary" : "";
    pause.disabled = status !== "playing";
    pause.hidden = !!result;
    pause.ariaPressed = String(paused);
    tick();
  });
  const ticker = setInterval(tick, TICK_MS);
  table.signal.addEventListener("abort", () => clearInterval(ticker));

  return h(
    "div",
    { class: "status-bar" },
    h("div", { class: "gauge mines", title: "Mines left" }, icon("flag"), counter),
    restart,
    h("div", { class: "gauge time" }, clock, pause),
  );
}
