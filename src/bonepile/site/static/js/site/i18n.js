/** Messages in the page's language. Each text must be a literal, to be found by Babel. */

/** @type {{ texts?: Record<string, string | string[]>, forms?: number[] }} */
const { texts = {}, forms = [] } = Reflect.get(globalThis, "bonepileMessages") ?? {};

export const language = document.documentElement.lang;

/** @typedef {Record<string, string | number>} Values */

/**
 * @param {string} text
 * @param {Values} values
 */
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * `msg("{name} passes.", { name })`
 * @param {string} text
 * @param {Values} [values]
 */
export const msg = (text, values = {}) => fill(String(texts[text] || text), values);

/**
 * For a text with several meanings: `msgIn("move", "Draw")`.
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export const msgIn = (context, text, values = {}) =>
  fill(String(texts[`${context}\x04${text}`] || text), values);

/**
 * `plural("{count} tile", "{count} tiles", { count })`
 * @param {string} one
 * @param {string} many
 * @param {Values & { count: number }} values
 */
export function plural(one, many, values) {
  const count = Math.abs(values.count);
  const translated = texts[one]?.[forms[count < 100 ? count : 100 + (count % 100)]];
  return fill(translated || (count === 1 ? one : many), values);
}

/**
 * @param {string[]} items
 * @param {(most: string, last: string) => string} join
 */
const listed = (items, join) =>
  items.length > 1 ? join(items.slice(0, -1).join(", "), items[items.length - 1]) : items.join("");

/** @param {string[]} items */
export const allOf = (items) =>
  listed(items, (most, last) => msg("{most} and {last}", { most, last }));

/** @param {string[]} items */
export const oneOf = (items) =>
  listed(items, (most, last) => msg("{most} or {last}", { most, last }));
