/** Light or dark: the system's choice, unless the player has picked the other. */

import { iconButton } from "./controls.js";
import { recall, remember } from "./settings.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} scheme `"light"`, `"dark"`, or empty to follow the system. */
function apply(scheme) {
  document.documentElement.style.colorScheme = scheme;
  dispatchEvent(new Event("themechange"));
}

export function themeButton() {
  let chosen = recall("theme", "");
  apply(chosen);
  systemDark.addEventListener("change", () => apply(chosen));
  return iconButton("theme", "Switch between light and dark", () => {
    const other = systemDark.matches ? "light" : "dark";
    chosen = chosen === other ? "" : other;
    remember("theme", chosen);
    apply(chosen);
  });
}
