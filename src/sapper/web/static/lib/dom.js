/** Building elements. Strings always become text, never markup. */

const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select, dialog";

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, unknown>} Attributes `onclick` and the like add listeners. */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value !== null && value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children, skipping null, undefined and false.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Load a module's own stylesheet: `await useStyles(import.meta.resolve("./x.css"))`.
 * @param {string} href
 */
export function useStyles(href) {
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/**
 * A screen's keys. Only the arrows repeat when held.
 * @param {Record<string, () => unknown>} actions By lower-case key.
 * @param {AbortSignal} signal
 */
export function listenToShortcuts(actions, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key?.toLowerCase(); // autofill sends events that have no key
    if (isSpokenFor(event) || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) actions[key]();
  };
  addEventListener("keydown", onKey, { signal });
}

/**
 * Whether a key press belongs to a form field, a dialog or the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
function isSpokenFor(event) {
  const target = event.target instanceof Element ? event.target : null;
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return event.defaultPrevented || modified || !!target?.closest(TYPING);
}
