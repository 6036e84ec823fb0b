/** A small live board. A move on it is answered with a proof, or with a layout that defies it. */

import { Board } from "../../board/board.js";
import { proofPlayer } from "../../components/proof/player.js";
import { latest } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { cellName } from "../../lib/format.js";

/** @import { Proof } from "../../components/proof/frames.js" */
/** @import { Cell } from "../../lib/types.js" */
/** @import { Exercise } from "./lessons.js" */

/**
 * @param {Exercise} exercise
 * @param {{title: string, lookAlike: boolean, signal: AbortSignal}} options
 */
export function liveExercise({ rows, mines, task, cell, mine }, { title, lookAlike, signal }) {
  const position = { rows: rows.split(" "), mine_count: mines ?? null };
  const heading = lookAlike ? "The look-alike" : "Your move";
  let claim = { cell, mine };

  const board = new Board({
    label: `${title}: ${heading.toLowerCase()}`,
    signal,
    sinks: true,
    onGesture: (gesture, at) => move(at, gesture === "secondary"),
  });
  const player = proofPlayer({ board });
  player.element.ariaLabel = `Proof for ${title}: ${heading.toLowerCase()}`;
  const verdict = h("div", { role: "status" });
  const again = button("Reset", reset, { icon: "retry", class: "quiet" });
  const showMe = button("Show me", () => move(cell, mine), { icon: "bulb", class: "quiet" });
  const judge = latest("guide/judge", {
    onAnswer,
    onError: (error) => say("bad", error.message),
    signal,
  });

  /**
   * @param {Cell} at
   * @param {boolean} flag
   */
  function move(at, flag) {
    if (!".F".includes(position.rows[at[0]][at[1]])) return;
    claim = { cell: at, mine: flag };
    judge.ask({ position, ...claim });
  }

  /** @param {{proof: Proof, layout: null} | {proof: null, layout: boolean[][]}} answer */
  function onAnswer({ proof, layout }) {
    reset();
    again.hidden = false;
    if (proof) showProof(proof);
    else showLayout(layout);
  }

  /** @param {Proof} proof */
  function showProof(proof) {
    const right = proof.is_mine === claim.mine;
    const truth = `${proof.name} is ${proof.is_mine ? "a mine" : "safe"}`;
    say(right ? "good" : "bad", right ? `Right: ${truth}.` : `No: ${truth}.`);
    const [none, one] = [[], [proof.cell]];
    board.show({
      analysis: proof.is_mine ? { safe: none, mines: one } : { safe: one, mines: none },
    });
    player.show(proof);
  }

  /** @param {boolean[][]} layout */
  function showLayout(layout) {
    const truth = `${cellName(claim.cell)} ${claim.mine ? "is safe" : "is a mine"}`;
    say("warn", `That would be a guess. These mines fit every number too, and here ${truth}.`);
    const shown = position.rows.map((row, r) =>
      row.replace(/[.F]/g, (symbol, c) => (layout[r][c] ? "*" : symbol === "F" ? "W" : ".")),
    );
    board.show({
      position: { rows: shown },
      highlights: [{ cells: [claim.cell], tone: claim.mine ? "safe" : "mine" }],
    });
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  function say(tone, text) {
    fill(verdict, h("p", { class: `notice ${tone}` }, text));
  }

  function reset() {
    judge.cancel();
    player.clear();
    fill(verdict);
    if (document.activeElement === again) showMe.focus();
    again.hidden = true;
    const marked = lookAlike ? [cell] : [];
    board.show({
      position,
      analysis: null,
      highlights: [{ cells: marked, tone: "doubt", label: "?" }],
    });
  }

  reset();
  const tools = h("div", { class: "row" }, again, showMe);
  const top = h("div", { class: "row spread" }, h("h3", {}, heading), tools);
  const marked = lookAlike && h("span", { class: "visually-hidden" }, ` It is ${cellName(cell)}.`);
  const prompt = h("p", { class: "small" }, task, marked);
  return h(
    "div",
    { class: "card stack exercise" },
    top,
    prompt,
    board.element,
    verdict,
    player.element,
  );
}
