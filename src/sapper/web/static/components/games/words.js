/**
 * Stored games, as the server describes them and as people read them.
 *
 * @typedef {object} Mode
 * @property {{width: number, height: number, mines: number}} size
 * @property {"zero" | "safe" | null} start
 * @property {boolean} no_guess
 * @property {string | null} grade
 *
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} started Unix milliseconds.
 * @property {Mode} mode
 * @property {"playing" | "won" | "lost"} status
 * @property {string[]} marks
 * @property {number} seconds
 * @property {number | null} bbbv
 * @property {number | null} solved_bbbv
 * @property {number | null} bbbv_per_second
 * @property {number | null} ioe
 */

/** @type {Record<string, string>} */
export const LEVELS = { "9x9/10": "Beginner", "16x16/40": "Intermediate", "30x16/99": "Expert" };
/** @type {Record<string, string>} */
const GRADES = { "one-clue": "one clue", pairs: "pairs and patterns", "mine-count": "mine count" };
/** @type {Record<string, string>} */
const MARKS = {
  hint: "hints",
  retry: "second try",
  known: "known board",
  auto: "played by Sapper",
};

/** @param {Mode} mode */
export function sizeOf({ size }) {
  return `${size.width}x${size.height}/${size.mines}`;
}

/** @param {Mode} mode */
export function levelName(mode) {
  return LEVELS[sizeOf(mode)] ?? sizeOf(mode).replace("x", "×");
}

/** @param {Mode} mode */
export function rulesName({ start, no_guess, grade }) {
  if (no_guess) return grade ? `no-guess: ${GRADES[grade] ?? grade}` : "no-guess";
  return start ? `${start} start` : "given board";
}

/** @param {string} mark */
export function markName(mark) {
  return MARKS[mark] ?? mark;
}

/** @param {number | null} value */
export function decimal(value) {
  return value === null ? "–" : value.toFixed(2);
}

/** @param {{bbbv: number | null, solved_bbbv: number | null}} game */
export function bbbvDone({ bbbv, solved_bbbv }) {
  if (bbbv === null) return "–";
  return solved_bbbv === bbbv ? String(bbbv) : `${solved_bbbv}/${bbbv}`;
}

/** @param {number} moment Unix milliseconds. */
export function day(moment) {
  const date = new Date(moment);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { year, month: "short", day: "numeric" });
}

/** @param {number} moment Unix milliseconds. */
export function dayAndTime(moment) {
  const time = new Date(moment).toLocaleTimeString(undefined, { timeStyle: "short" });
  return [`${day(moment)},`, time].map((part) => part.replaceAll(" ", "\u00a0")).join(" ");
}
