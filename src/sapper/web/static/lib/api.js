/** Calls to the server's `web/api/` modules. */

import { withProgress } from "./progress.js";

/** An error whose message is written for the user. `details` is the server's whole answer. */
export class ApiError extends Error {
  /** @param {{error: string, kind?: string, clues?: import("./types.js").Cell[], uses_mine_count?: boolean}} details */
  constructor(details) {
    super(details.error);
    this.details = details;
  }
}

/**
 * Post a message or a file, and return the raw response, as a download needs.
 * @param {string} path Such as `"analysis/odds"`.
 * @param {object | Blob} body
 * @param {{signal?: AbortSignal, query?: Record<string, string>}} options
 */
export async function post(path, body = {}, { signal, query } = {}) {
  const url = `api/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const request = fetch(url, { method: "POST", body: content, signal });
  const response = await withProgress(request).catch((error) => {
    if (signal?.aborted) throw error;
    throw new ApiError({ error: "Cannot reach Sapper. Is it still running?" });
  });
  if (response.ok) return response;
  const unexpected = { error: `Sapper could not answer (status ${response.status}).` };
  throw new ApiError(await response.json().catch(() => unexpected));
}

/**
 * Post a message or a file, and return the JSON answer.
 * @param {Parameters<typeof post>} request
 * @returns {Promise<any>}
 */
export async function call(...request) {
  return (await post(...request)).json();
}

/**
 * A question of which only the newest asking matters, such as the odds after each edit.
 * One request is in flight at a time, so a slow position never piles work on the server.
 * @template Answer
 * @param {string} path
 * @param {{onAnswer: (answer: Answer) => void, onError: (error: ApiError) => void, signal?: AbortSignal}} handlers
 */
export function latest(path, { onAnswer, onError, signal }) {
  /** @type {object | null} */
  let wanted = null;
  let running = false;

  async function run() {
    running = true;
    while (wanted && !signal?.aborted) {
      const asked = wanted;
      const deliver = await call(path, asked, { signal }).then(
        (answer) => () => onAnswer(answer),
        (error) => () => onError(error),
      );
      if (wanted !== asked || signal?.aborted) continue;
      wanted = null;
      queueMicrotask(deliver);
    }
    running = false;
  }

  return {
    /** @param {object} body */
    ask(body) {
      wanted = { ...body };
      if (!running) run();
    },
    cancel() {
      wanted = null;
    },
  };
}

/**
 * Resolves once the engine's kernels are compiled.
 * @param {() => void} onWait Called once, if they are not yet.
 */
export async function engineCompiled(onWait) {
  for (let tries = 0; ; tries++) {
    const state = await fetch("api/engine")
      .then((response) => response.json())
      .catch(() => ({ compiled: true }));
    if (state.compiled) return;
    if (tries === 0) onWait();
    await new Promise((done) => setTimeout(done, 500));
  }
}
