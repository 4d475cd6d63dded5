/** Words that people type, in English or in the page's language. */

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * `meaningOf(typed, { ends: msgIn("typed", "ends") })`. Letter case and accents do not matter.
 * @template {string} Meaning
 * @param {string} typed
 * @param {Record<Meaning, string>} words For each English word, its spellings, parted by commas.
 * @returns {Meaning | undefined}
 */
export function meaningOf(typed, words) {
  const meanings = /** @type {Meaning[]} */ (Object.keys(words));
  return meanings.find((meaning) =>
    [meaning, ...words[meaning].split(",")].map(folded).includes(folded(typed)),
  );
}
