/**
 * Children of which only those that have changed are made again.
 * @param {Element} parent
 */
export function keptChildren(parent) {
  /** @type {Map<string, Element>} */
  let drawn = new Map();

  /**
   * @template T
   * @param {T[]} items
   * @param {(item: T) => unknown} dataOf All that an item's looks depend on.
   * @param {(item: T) => Element} create
   */
  return (items, dataOf, create) => {
    const before = drawn;
    drawn = new Map();
    for (const item of items) {
      const key = JSON.stringify(dataOf(item));
      drawn.set(key, before.get(key) ?? create(item));
    }
    for (const [key, element] of before) if (!drawn.has(key)) element.remove();
    for (const [index, element] of [...drawn.values()].entries()) {
      if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index]);
    }
  };
}
