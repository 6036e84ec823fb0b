/**
 * Screens live at `#/NAME?params`, and load from `screens/NAME/index.js` on first use.
 *
 * @typedef {object} Visit What a screen's `mount(root, visit)` is given.
 * @property {URLSearchParams} params
 * @property {any} handed What the previous screen passed to `go`; gone after a reload.
 * @property {AbortSignal} signal Fires on leaving: give it to listeners, calls and boards.
 */

import { byId, fill, h } from "./dom.js";

/** @type {Record<string, string>} */
let titles = {};
let visit = new AbortController();
/** The address of the screen in view. `location` moves on a moment before `hashchange` says so. */
let shownAt = "";

/**
 * @param {string} screen
 * @param {Record<string, string>} params
 */
export function href(screen, params = {}) {
  const query = String(new URLSearchParams(params));
  return `#/${screen}${query && `?${query}`}`;
}

/**
 * @param {string} screen
 * @param {Record<string, string>} params
 * @param {unknown} [handed]
 */
export function go(screen, params = {}, handed = undefined) {
  history.pushState(null, "", href(screen, params));
  show(handed);
}

/**
 * Change the address of the screen in view, without mounting it again.
 * @param {Record<string, string>} params
 */
export function setParams(params) {
  if (location.hash !== shownAt) return;
  history.replaceState(null, "", href(address().screen, params));
  shownAt = location.hash;
}

function address() {
  const [, name = "", query = ""] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  const screen = Object.hasOwn(titles, name) ? name : Object.keys(titles)[0];
  return { screen, params: new URLSearchParams(query) };
}

/** @param {string} screen */
function load(screen) {
  return import(`../screens/${screen}/index.js`);
}

/** Fetch a screen before it is visited. The visit reports any failure. @param {string} screen */
export function preload(screen) {
  load(screen).catch(() => {});
}

/** @param {unknown} [handed] */
async function show(handed) {
  visit.abort();
  visit = new AbortController();
  shownAt = location.hash;
  const { signal } = visit;
  const { screen, params } = address();
  document.title = `${titles[screen]} · Sapper`;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === href(screen) ? "page" : null;
  }
  const root = h("div", { class: "screen", "data-screen": screen });
  document.querySelector("main")?.replaceChildren(root);
  fill(byId("toasts"));
  try {
    const { mount } = await load(screen).catch((cause) => {
      throw new Error("Cannot load this screen. Check that Sapper is running, and reload.", {
        cause,
      });
    });
    if (!signal.aborted) await mount(root, { params, handed, signal });
  } catch (error) {
    if (signal.aborted) return;
    const text = error instanceof Error ? error.message : String(error);
    fill(root, h("h1", {}, titles[screen]), h("p", { class: "notice bad", role: "alert" }, text));
  }
}

/** @param {Record<string, string>} screens Each name with its title; the first is the home. */
export function startRouter(screens) {
  titles = screens;
  const links = Object.entries(screens).map(([name, title]) =>
    h("a", { href: href(name), onpointerenter: () => preload(name) }, title),
  );
  document.querySelector(".masthead nav")?.replaceChildren(...links);
  addEventListener("hashchange", () => show());
  show();
}
