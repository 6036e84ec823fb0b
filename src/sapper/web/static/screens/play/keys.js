/** The card that lists the controls. */

import { h } from "../../lib/dom.js";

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
