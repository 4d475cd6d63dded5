/** A row of buttons as one tab stop, with the arrow keys moving along it. */

/**
 * @param {HTMLElement} row
 * @param {string} [selector] Which of its buttons the keys visit.
 */
export function roveWithArrows(row, selector = "button") {
  const buttons = () => [...row.querySelectorAll("button")];

  row.addEventListener("keydown", (event) => {
    if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const all = buttons().filter((button) => button.matches(selector));
    const at = all.findIndex((button) => button.matches(":focus"));
    /** @type {Record<string, number>} */
    const stops = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1 };
    const next = { ...stops, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    all.at(next % all.length)?.focus();
  });

  /** @param {Element | null | undefined} stop */
  function setStop(stop) {
    for (const button of buttons()) button.tabIndex = button === stop ? 0 : -1;
  }

  row.addEventListener("focusin", () => setStop(document.activeElement));

  /**
   * Call after the buttons change.
   * @param {Element | null} [preferred]
   */
  return (preferred) => {
    const focused = row.contains(document.activeElement) ? document.activeElement : null;
    setStop(focused ?? preferred ?? buttons()[0]);
  };
}
