/** One reviewed game: the board, the panels, and the place in the game that they all show. */

import { Board } from "../../board/board.js";
import { latest } from "../../lib/api.js";
import { button, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { figuresCard, guessList, verdictCard } from "./cards.js";
import { riskChart } from "./chart.js";
import { momentCard } from "./moment.js";
import { highlightsOf, positionAt } from "./story.js";
import { transport } from "./transport.js";

/** @import { Analysis } from "../../lib/types.js" */
/** @import { Review } from "./story.js" */

/**
 * @param {Review} review
 * @param {AbortSignal} signal
 */
export function viewer(review, signal) {
  const { moves } = review;
  const board = new Board({ label: "The game under review", signal, minCell: 11 });
  const controls = transport(review, { signal, onPlace: show });
  const chart = riskChart(review, controls.turnTo);
  const guesses = guessList(review, controls.turnTo);
  const moment = momentCard(review, board);
  const odds = latest("analysis/odds", {
    onAnswer: (/** @type {Analysis} */ analysis) => board.show({ analysis }),
    onError: (error) => toast(error.message, "bad"),
    signal,
  });
  const oddsButton = button("Odds", toggleOdds, { icon: "odds", "aria-pressed": false });
  const jump = { class: "primary", disabled: review.mistakes === 0 };
  const mistakeButton = button("Next mistake", controls.nextMistake, jump);
  let place = 0;

  /**
   * @param {number} shown
   * @param {boolean} playing
   */
  function show(shown, playing) {
    place = shown;
    for (const part of [moment, chart, guesses]) part.show(place);
    const highlights = highlightsOf(moves[place]);
    board.show({ position: positionAt(review, place), highlights });
    showOdds();
    if (highlights.length) board.reveal([moves[place].cell]);
    if (!playing) board.announce(moves[place]?.text ?? review.verdict);
  }

  function toggleOdds() {
    oddsButton.ariaPressed = String(oddsButton.ariaPressed === "false");
    showOdds();
  }

  function showOdds() {
    board.show({ analysis: null });
    const wanted = oddsButton.ariaPressed === "true" && place < moves.length;
    if (wanted) odds.ask({ position: board.state.view.position });
    else odds.cancel();
  }

  const pace = h("div", { class: "row" }, controls.steps, controls.pace);
  const zoom = h("div", { class: "zoom" }, board.zoomButtons());
  const tools = h("div", { class: "row" }, zoom, oddsButton, mistakeButton);
  const timeline = h(
    "section",
    { class: "card stack timeline", "aria-label": "Timeline" },
    h("div", { class: "row spread" }, pace, tools),
    chart.element,
  );
  // The panel whose height varies comes last, so that nothing moves under the pointer.
  const element = h(
    "div",
    { class: "split review" },
    h("div", { class: "stack" }, board.element, timeline, figuresCard(review)),
    h("div", { class: "stack" }, verdictCard(review), guesses.element, moment.element),
  );
  // A loss opens on the move that lost it.
  return { element, start: () => controls.turnTo(moves.length - Number(review.status === "lost")) };
}
