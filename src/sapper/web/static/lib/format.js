/** Numbers and cells as people read them. */

/** @param {import("./types.js").Cell} cell */
export function cellName([row, col]) {
  return `R${row + 1}C${col + 1}`;
}

/**
 * A chance as a percentage. Rounding never makes it 0% or 100%: only `certain` does.
 * @param {number} chance
 * @param {{digits?: number, certain?: boolean}} options
 */
export function percent(chance, { digits = 1, certain = false } = {}) {
  if (certain) return `${Math.round(100 * chance)}%`;
  const least = 10 ** -digits;
  if (100 * chance < least) return `<${least.toFixed(digits)}%`;
  if (100 * chance > 100 - least) return `>${(100 - least).toFixed(digits)}%`;
  return `${(100 * chance).toFixed(digits)}%`;
}

/**
 * As `percent`, with `~` before an estimate. Only an exact 0 or 1 shows as certain.
 * @param {number} chance
 * @param {boolean} exact
 */
export function chanceText(chance, exact) {
  const text = percent(chance, { certain: exact && (chance === 0 || chance === 1) });
  return exact || !/^\d/.test(text) ? text : `~${text}`;
}

/**
 * A game's time: `1:07` in whole seconds gone, or `1:07.25` rounded as the commands round it.
 * @param {number} seconds
 * @param {number} digits
 */
export function clockTime(seconds, digits = 0) {
  const shown = digits ? Number(seconds.toFixed(digits)) : Math.floor(seconds);
  const rest = (shown % 60).toFixed(digits).padStart(digits ? digits + 3 : 2, "0");
  return `${Math.floor(shown / 60)}:${rest}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
