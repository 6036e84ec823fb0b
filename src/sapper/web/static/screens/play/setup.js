/** Choosing the next game: a level or any size, the first click's rule, and no-guess boards. */

import { button, field, openDialog, segmented } from "../../lib/controls.js";
import { fill, h, useStyles } from "../../lib/dom.js";

/** @import { Command, Menu, Setup } from "./connection.js" */
/** @import { Table } from "./table.js" */

await useStyles(import.meta.resolve("./setup.css"));

/** @param {Pick<Setup, "width" | "height" | "mines">} size */
function sizeName({ width, height, mines }) {
  return `${width}×${height}/${mines}`;
}

/** The settings of the game in view, for another like it. @param {Table} table */
function current({ game }) {
  return {
    ...game.setup,
    start: game.marks.includes("known") ? "zero" : (game.setup.start ?? "zero"),
  };
}

/** A board from elsewhere says nothing of what the player likes to play. @param {Table} table */
export function newGame(table) {
  table.board.focus();
  return table.send({
    type: "new",
    setup: table.game.marks.includes("known") ? null : current(table),
  });
}

/**
 * @param {Menu} menu
 * @param {Setup} setup
 */
function boardKinds(menu, setup) {
  const graded = Object.entries(menu.grades).map(([grade, text]) => [grade, `No-guess: ${text}`]);
  const kinds = [["", "Ordinary board"], ["any", "No-guess: any grade"], ...graded];
  const options = kinds.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { "aria-label": "Kind of board" }, options);
  select.value = kindOf(setup);
  return select;
}

/** @param {Setup} setup */
function kindOf({ no_guess, grade }) {
  return no_guess ? (grade ?? "any") : "";
}

/** @param {string} kind */
function fromKind(kind) {
  return { no_guess: kind !== "", grade: kind === "" || kind === "any" ? null : kind };
}

/**
 * @param {Table} table
 * @param {Menu} menu
 */
export function setupBar(table, menu) {
  const start = (/** @type {Partial<Setup>} */ changes) =>
    table.inTurn(async () => {
      if (!(await table.send({ type: "new", setup: { ...current(table), ...changes } }))) reflect();
    });
  const names = Object.keys(menu.levels).map((name) => [
    name,
    name[0].toUpperCase() + name.slice(1),
  ]);
  const levels = segmented("Level", Object.fromEntries(names), "", (name) =>
    start(menu.levels[name]),
  );
  const kinds = boardKinds(menu, table.game.setup);
  kinds.addEventListener("change", () => start(fromKind(kinds.value)));
  const caption = h("span");
  const custom = button(caption, () => table.inTurn(() => customDialog(table, menu)), {
    icon: "sliders",
    class: "custom",
  });

  function reflect() {
    const size = sizeName(table.game.setup);
    const radios = [...levels.querySelectorAll("input")];
    for (const radio of radios) radio.checked = sizeName(menu.levels[radio.value]) === size;
    const standard = radios.some((radio) => radio.checked);
    caption.textContent = standard ? "Custom" : `Custom ${size}`;
    custom.classList.toggle("chosen", !standard);
    kinds.value = kindOf(table.game.setup);
  }

  table.follow(({ fresh }) => fresh && reflect());
  return h("div", { class: "row setup-bar" }, levels, custom, kinds);
}

/**
 * @param {Table} table
 * @param {Menu} menu
 */
function customDialog(table, menu) {
  const setup = current(table);
  const number = (/** @type {number} */ value) =>
    h("input", { type: "number", inputmode: "numeric", required: true, value });
  const [width, height, mines] = [setup.width, setup.height, setup.mines].map(number);
  const kinds = boardKinds(menu, setup);
  const first = h(
    "select",
    {},
    h("option", { value: "zero" }, "Opens an area"),
    h("option", { value: "safe", selected: setup.start === "safe" }, "Is safe, and no more"),
  );
  const onKind = () => {
    first.disabled = kinds.value !== "";
    if (first.disabled) first.value = "zero";
  };
  kinds.addEventListener("change", onKind);
  onKind();
  const code = h("input", {
    required: true,
    maxlength: 200_000,
    autocomplete: "off",
    spellcheck: "false",
  });

  /**
   * @param {() => Command} command
   * @param {HTMLElement[]} content
   */
  function form(command, ...content) {
    const complaint = h("div", { role: "alert" });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const refusal = await table.connection.send(command());
      if (refusal) return fill(complaint, h("p", { class: "notice bad" }, refusal));
      dialog.close();
      table.board.focus();
    };
    return h("form", { class: "stack", onsubmit }, content, complaint);
  }

  const chosen = () => ({
    width: width.valueAsNumber,
    height: height.valueAsNumber,
    mines: mines.valueAsNumber,
    start: first.value,
    ...fromKind(kinds.value),
  });
  const dialog = openDialog(
    "Custom game",
    form(
      () => ({ type: "new", setup: chosen() }),
      h(
        "div",
        { class: "size-fields" },
        field("Width", width),
        field("Height", height),
        field("Mines", mines),
      ),
      field("Kind of board", kinds),
      field("The first click", first),
      h("button", { class: "primary" }, "Start"),
    ),
    form(
      () => ({ type: "board", text: code.value }),
      h(
        "div",
        { class: "shared-board" },
        field("Or a shared code, link or ID", code),
        h("button", {}, "Open"),
      ),
    ),
  );
  width.select();
  width.focus();
}
