/** The screen's shortcuts, and the card that lists the controls. */

import { h, isSpokenFor } from "../../lib/dom.js";

/**
 * @param {Record<string, () => unknown>} actions By lower-case key.
 * @param {AbortSignal} signal
 */
export function listenToShortcuts(actions, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    if (event.repeat || isSpokenFor(event) || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key]();
  };
  addEventListener("keydown", onKey, { signal });
}

const MOUSE = [
  ["Open", "Click"],
  ["Flag", "Right-click"],
  ["Chord", "Click a number"],
  ["Zoom", "Ctrl and wheel"],
];
const TOUCH = [
  ["Open", "Tap"],
  ["Flag", "Hold"],
  ["Chord", "Tap a number"],
  ["Move, zoom", "Drag, pinch"],
];
const KEYS = [
  ["Move", "← ↑ ↓ →"],
  ["Open or chord", "Space"],
  ["Flag, flag mode", "F G"],
  ["Hint, odds, why", "H O W"],
  ["New game, pause", "N P"],
];

export function controlsCard() {
  const coarse = matchMedia("(pointer: coarse)").matches;
  const line = (/** @type {string} */ name, /** @type {import("../../lib/dom.js").Child} */ how) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, how));
  const gestures = (coarse ? TOUCH : MOUSE).map(([name, how]) => line(name, how));
  const keys = KEYS.map(([name, how]) =>
    line(
      name,
      how.split(" ").map((key) => h("kbd", {}, key)),
    ),
  );
  return h(
    "section",
    { class: "controls", "aria-label": "Controls" },
    h("dl", {}, gestures),
    !coarse && h("dl", {}, keys),
  );
}
