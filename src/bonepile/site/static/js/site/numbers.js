/** Fractions as the reader writes them. */

import { language } from "./i18n.js";

/**
 * @param {number} value
 * @param {number} places
 * @param {Intl.NumberFormatOptions} [options]
 */
export function decimal(value, places, options) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value.toLocaleString(language, { ...digits, ...options });
}

/**
 * @param {number} value
 * @param {number} [places]
 * @param {Intl.NumberFormatOptions} [options]
 */
export const signed = (value, places = 0, options = {}) =>
  decimal(value, places, { signDisplay: "exceptZero", ...options }).replace("-", "−");

/**
 * @param {number} share
 * @param {number} [places]
 */
export const percent = (share, places = 0) => decimal(share, places, { style: "percent" });
