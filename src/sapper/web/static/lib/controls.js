/** The controls that every screen shares. Their look is in `styles/controls.css`. */

import { byId, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

const TOAST_MS = 2500;
const TOAST_MS_A_LETTER = 60;
let groups = 0;

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Attributes & {icon?: IconName}} options `class` may be primary, quiet or danger.
 */
export function button(label, onclick, { icon: name, ...attributes } = {}) {
  const content = [name && icon(name), label && h("span", {}, label)];
  return h("button", { type: "button", onclick, ...attributes }, content);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { class: "quiet square", "aria-label": label, title: label };
  return button(null, onclick, { icon: name, ...attributes });
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => void} onFile
 * @param {string} [look]
 */
export function fileButton(label, accept, onFile, look) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  });
  return [button(label, () => input.click(), { icon: "upload", class: look }), input];
}

/**
 * One choice of a few, as radio buttons.
 * @param {string} label
 * @param {Record<string, string>} choices Each value with its text.
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function segmented(label, choices, chosen, onChange) {
  const name = `choice-${groups++}`;
  const options = Object.entries(choices).map(([value, text]) => {
    const state = { checked: value === chosen, onchange: () => onChange(value) };
    return h("label", {}, h("input", { type: "radio", name, value, ...state }), text);
  });
  return h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, options);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** A line that shows only if the wait is long enough to notice. @param {string} text */
export function waiting(text) {
  return h("p", { class: "waiting" }, h("span", { class: "spinner" }), text);
}

/**
 * A passing message.
 * @param {string} text
 * @param {"" | "bad"} tone
 */
export function toast(text, tone = "") {
  const element = h("p", { class: `toast ${tone}` }, text);
  byId("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS + TOAST_MS_A_LETTER * text.length);
}

/**
 * Open a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  const heading = h("div", { class: "row spread" }, h("h2", {}, title), close);
  const body = h("div", { class: "stack" }, heading, ...content);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, body);
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", () => dialog.close(), { once: true });
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmAction(title, text, verb) {
  const cancel = button("Cancel", () => dialog.close(), { autofocus: true });
  const agree = button(verb, () => dialog.close("yes"), { class: "danger" });
  const dialog = openDialog(title, h("p", {}, text), h("div", { class: "row end" }, cancel, agree));
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
  });
}

/**
 * Copy text, or show it to copy by hand: a page served over a LAN gets no clipboard.
 * @param {string} text
 * @param {string} what Such as "Link".
 */
export async function copyText(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    const box = h("textarea", { readonly: true, rows: 3, "aria-label": what }, text);
    openDialog(`${what} to copy`, box);
    box.select();
  }
}

/**
 * @param {Blob} content
 * @param {string} filename
 */
export function download(content, filename) {
  const url = URL.createObjectURL(content);
  h("a", { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
