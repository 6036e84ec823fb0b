/**
 * The JSON that the page and the server share. `web/messages.py` is its twin.
 *
 * @typedef {[number, number]} Cell Row and column, from 0.
 * @typedef {"top" | "right" | "bottom" | "left"} Side
 *
 * @typedef {object} Position
 * @property {string[]} rows `.` covered, `0`-`8`, `F` flag, `X` known mine, `-` open and blank.
 * @property {number | null} [mine_count]
 * @property {Side[]} [cut]
 * @property {"zero" | "safe" | null} [start]
 * @property {[number, number, string][]} [labels] A diagram's letters.
 *
 * @typedef {object} Analysis
 * @property {(number | null)[][]} probability Of a mine; null on open cells.
 * @property {Cell[]} safe
 * @property {Cell[]} mines
 * @property {boolean} exact
 * @property {number | null} [density] Set when the odds rest on a density and not on a total.
 * @property {boolean} [too_wide]
 * @property {boolean} [first_click] Nothing is open yet, and any cell is safe to click.
 */
export {};
