/** Stepping through a game, and playing it back at its own pace. */

import { button, iconButton } from "../../lib/controls.js";
import { fill, h, listenToShortcuts } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";

/** @import { Review } from "./story.js" */

const SPEEDS = [0.5, 1, 2, 4, 16];

/**
 * @param {Review} review
 * @param {{signal: AbortSignal, onPlace: (place: number, playing: boolean) => void}} options
 */
export function transport({ moves, seconds }, { signal, onPlace }) {
  const end = moves.length;
  const mistakes = [...moves.keys()].filter((place) => moves[place].mistake);
  let place = 0;
  let frame = 0;

  const play = button(null, toggle, { class: "square" });
  const clock = h("span", { class: "clock" });
  const options = SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`));
  const speed = h("select", { "aria-label": "Playback speed" }, options);
  const steps = h(
    "div",
    { class: "steps" },
    iconButton("first", "First move", () => turnTo(0)),
    iconButton("back", "Previous move", () => turnTo(place - 1)),
    play,
    iconButton("next", "Next move", () => turnTo(place + 1)),
    iconButton("last", "End of the game", () => turnTo(end)),
  );

  /** @param {number} wanted */
  function turnTo(wanted) {
    cancelAnimationFrame(frame);
    frame = 0;
    place = Math.max(0, Math.min(wanted, end));
    showButton("play", "Play back");
    showTime(moves[place]?.seconds ?? seconds);
    onPlace(place, false);
  }

  function toggle() {
    if (frame) return turnTo(place);
    if (place >= end - 1) place = 0;
    let time = moves[place].seconds;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      time += ((now - before) / 1000) * Number(speed.value);
      before = now;
      const from = place;
      while (place < end && moves[place].seconds <= time) place++;
      if (place === end) return turnTo(end);
      if (place !== from) onPlace(place, true);
      showTime(time);
      frame = requestAnimationFrame(tick);
    };
    showButton("pause", "Pause");
    tick();
  }

  function nextMistake() {
    if (mistakes.length) turnTo(mistakes.find((each) => each > place) ?? mistakes[0]);
  }

  /**
   * @param {"play" | "pause"} name
   * @param {string} label
   */
  function showButton(name, label) {
    fill(play, icon(name));
    play.title = play.ariaLabel = label;
  }

  /** @param {number} time */
  function showTime(time) {
    clock.textContent = clockTime(time, 2);
  }

  const keys = {
    arrowleft: () => turnTo(place - 1),
    arrowright: () => turnTo(place + 1),
    home: () => turnTo(0),
    end: () => turnTo(end),
    p: toggle,
    m: nextMistake,
  };
  listenToShortcuts(keys, signal);
  signal.addEventListener("abort", () => cancelAnimationFrame(frame));

  return { steps, pace: [clock, speed], turnTo, nextMistake };
}
