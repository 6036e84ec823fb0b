/** This browser's preferences. Storage can be blocked or full, and nothing depends on it. */

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {T}
 */
export function recall(name, otherwise, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`sapper.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} storage
 */
export function remember(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(`sapper.${name}`, JSON.stringify(value));
  } catch {
    // The preference lasts for this visit only.
  }
}
