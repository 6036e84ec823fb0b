/** The bar along the top of the page, which shows while any wait is long enough to notice. */

import { byId } from "./dom.js";

const NOTICED_MS = 60; // and a frame or two to appear, so that nothing seems stuck for 100

let longWaits = 0;

/** @param {number} change */
function count(change) {
  longWaits += change;
  byId("progress").hidden = longWaits === 0;
}

/**
 * @template Result
 * @param {Promise<Result>} work
 * @param {AbortSignal} [signal] Ends the wait, for work that may then never finish.
 */
export function withProgress(work, signal) {
  let noticed = false;
  const timer = setTimeout(() => {
    noticed = true;
    count(1);
  }, NOTICED_MS);
  const end = () => {
    clearTimeout(timer);
    if (noticed) count(-1);
    noticed = false;
    signal?.removeEventListener("abort", end);
  };
  signal?.addEventListener("abort", end);
  return work.finally(end);
}
