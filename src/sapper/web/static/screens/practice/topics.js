/**
 * Choosing what to practise.
 *
 * @typedef {object} Topic
 * @property {string} name What a link calls it.
 * @property {string} topic The kind or rule that the name stands for.
 * @property {string} kind
 * @property {string} label
 */

import { field, segmented } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

/** Where to look, for each kind of reasoning. @type {Record<string, string>} */
export const ADVICE = {
  "one-clue":
    "Look for a number whose covered neighbours must all be mines, then for a number that those mines satisfy.",
  pairs: "No number is enough alone. Compare neighbouring numbers that share covered cells.",
  cases:
    "No two numbers are enough. Try each way to satisfy one, and see which of them the others allow.",
  "mine-count":
    "The numbers alone settle nothing. Work out how many mines they need, and compare that with the mines left.",
};

/**
 * The four kinds, and the rules of the chosen kind if it has any.
 * @param {Topic[]} topics
 * @param {Topic} chosen
 * @param {(topic: Topic) => void} onChange
 */
export function topicPicker(topics, chosen, onChange) {
  const kinds = topics.filter(({ name, kind }) => name === kind);
  const labels = Object.fromEntries(kinds.map(({ name, label }) => [name, label]));
  const select = h("select", { onchange: () => choose(select.value) });
  const rules = field("Pattern", select);

  /** @param {Topic} topic */
  function listRules({ kind, topic: current }) {
    const own = topics.filter((each) => each.kind === kind && each.name === each.topic);
    const options = own.map(({ name, label }) =>
      h("option", { value: name, selected: name === current }, name === kind ? "Any" : label),
    );
    fill(select, options);
    rules.hidden = own.length < 2;
  }

  /** @param {string} name */
  function choose(name) {
    const topic = topics.find((each) => each.name === name) ?? chosen;
    listRules(topic);
    onChange(topic);
  }

  listRules(chosen);
  const reasoning = segmented("Kind of deduction", labels, chosen.kind, choose);
  return h("div", { class: "row practice-topics" }, reasoning, rules);
}
