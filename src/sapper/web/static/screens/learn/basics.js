/** The parts of the guide that are only read: rules, controls, guessing and history. */

import { h } from "../../lib/dom.js";

const RULES = [
  "Mines are hidden under the board. You win by opening every cell that has none, and lose by opening one that has.",
  "An open cell's number counts the mines in the cells that touch it, corners included: eight at most, and fewer along an edge. A blank cell is a zero, so its neighbours open by themselves.",
  "Your first click is always safe, and normally opens a blank patch to start from.",
  "A flag is your own note that a cell is a mine. You need none to win, and placing one proves nothing.",
  "Once a number has as many flags around it as it shows, you can chord it, which opens all its other neighbours at once. If one of those flags is wrong, the chord loses the game.",
];
const CONTROLS = [
  ["Open", "Click", "Tap", "Space or Enter"],
  ["Flag", "Right-click", "Hold", "F"],
  [
    "Chord",
    "Click the number, middle-click, or press both buttons",
    "Tap the number",
    "Space or C",
  ],
  ["Move about", "Scroll; Ctrl and wheel to zoom", "Drag; pinch to zoom", "Arrow keys"],
];

export function rules() {
  const items = RULES.map((rule) => h("li", {}, rule));
  return [h("ul", {}, items)];
}

export function controls() {
  const heads = ["To", "Mouse", "Touch or pen", "Keyboard"].map((t) =>
    h("th", { scope: "col" }, t),
  );
  const rows = CONTROLS.map(([name, ...ways]) => {
    const cells = ways.map((way) => h("td", {}, way));
    return h("tr", {}, h("th", { scope: "row" }, name), cells);
  });
  return [
    h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
    h(
      "p",
      {},
      "In Flag mode, a click or tap flags a covered cell and does nothing on a number; a middle-click still chords. Each new game starts with it off.",
    ),
    h(
      "p",
      {},
      "The boards below are live: open a cell that you can prove safe, or flag one that you can prove a mine. Proofs name cells by row and column, so R2C5 is in the second row and the fifth column.",
    ),
  ];
}

export function guessing() {
  const text =
    "Sometimes every covered cell could be a mine, and no reasoning can help. A hint then says that a guess is forced and shows the best one. That is not always the safest cell: a slightly riskier one may tell you much more. To leave luck out altogether, choose a no-guess board when you start a game.";
  return [h("p", {}, text)];
}

export function history() {
  const text =
    "On October 8, 1990, Microsoft announced the Microsoft Entertainment Pack for Windows. The company's own chronology of that year lists MineSweeper among the games in it.";
  return [h("p", {}, text)];
}
