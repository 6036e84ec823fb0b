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
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
