/** The panels about the game as a whole: its verdict, its guesses and its figures. */

import { figures } from "../../components/figures.js";
import { bbbvDone, decimal } from "../../components/games/words.js";
import { fill, h } from "../../lib/dom.js";
import { cellName, clockTime, percent } from "../../lib/format.js";
import { JUDGEMENTS, riskOf } from "./story.js";

/** @import { Move, Review } from "./story.js" */

/** @param {Move} move */
export function sign({ judgement }) {
  const { sign, tone } = JUDGEMENTS[judgement];
  return sign && h("span", { class: `sign tone-${tone}`, "aria-hidden": true }, sign);
}

/** @param {Review} review */
export function verdictCard({ verdict, status, moves, survival, mistakes }) {
  const guesses = moves.filter((move) => move.risk !== 0);
  const last = JUDGEMENTS[moves[moves.length - 1].judgement].tone;
  const tone = { won: "safe", playing: "focus", lost: last === "safe" ? "focus" : last }[status];
  const about = guesses.every((move) => move.exact) ? "" : "~";
  const certain = guesses.length === 0 || guesses.some((move) => move.risk === 1);
  return h(
    "section",
    { class: `card verdict tone-${tone}`, "aria-label": "Verdict" },
    h("p", {}, verdict),
    survival !== null &&
      figures({
        Guesses: guesses.length,
        Mistakes: mistakes,
        "Chance of surviving": about + percent(survival, { certain }),
      }),
  );
}

/** @param {Review} review */
export function figuresCard(review) {
  const { left, right, chord } = review.clicks;
  return h(
    "section",
    { class: "card numbers", "aria-label": "Figures" },
    figures({
      Time: clockTime(review.seconds, 2),
      "3BV": bbbvDone(review),
      "3BV/s": decimal(review.bbbv_per_second),
      IOE: decimal(review.ioe),
      Openings: review.openings,
      Islands: review.islands,
      "Left clicks": left,
      "Right clicks": right,
      Chords: chord,
    }),
  );
}

/**
 * Every move that carried a risk.
 * @param {Review} review
 * @param {(place: number) => void} onChoose
 */
export function guessList({ moves }, onChoose) {
  const places = [...moves.keys()].filter((place) => moves[place].risk);
  const buttons = new Map(places.map((place) => [place, entry(place)]));
  const list = h("ol", { class: "guess-list" });
  fill(
    list,
    [...buttons.values()].map((each) => h("li", {}, each)),
  );
  /** @type {HTMLElement | undefined} */
  let current;

  /** @param {number} place */
  function entry(place) {
    const move = moves[place];
    return h(
      "button",
      { type: "button", onclick: () => onChoose(place) },
      h("span", { class: "muted place" }, place + 1),
      sign(move),
      h("span", { class: "name" }, JUDGEMENTS[move.judgement].name),
      h("span", { class: "muted" }, cellName(move.cell)),
      h("span", { class: "risk" }, riskOf(move)),
    );
  }

  const attributes = { class: "card guesses", "aria-label": "Guesses", hidden: !places.length };
  return {
    element: h("section", attributes, list),

    /** @param {number} place */
    show(place) {
      current?.removeAttribute("aria-current");
      current = buttons.get(place);
      if (!current) return;
      current.ariaCurrent = "true";
      const lowest = current.offsetTop + current.offsetHeight - list.clientHeight;
      list.scrollTop = Math.min(current.offsetTop, Math.max(list.scrollTop, lowest));
    },
  };
}
