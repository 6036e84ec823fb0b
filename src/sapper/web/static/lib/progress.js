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
 */
export async function withProgress(work) {
  let noticed = false;
  const timer = setTimeout(() => {
    noticed = true;
    count(1);
  }, NOTICED_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (noticed) count(-1);
  }
}
