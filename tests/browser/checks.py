"""What can be asked of any page, in any state."""

from pathlib import Path

from tests.pseudo import untranslated
from tests.tools import ROOT, require

AXE = ROOT / "node_modules/axe-core/axe.min.js"
CUT_OFF = Path(__file__).with_name("fit.js").read_text(encoding="utf-8").partition("\n")[2]

_VIOLATIONS = """async () => {
  const values = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const options = { runOnly: { type: "tag", values }, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""

# Hidden elements count too: closed dialogs, other tabs, and what only a screen reader says.
_TEXTS = """() => {
  const spoken = ["alt", "aria-description", "aria-label", "aria-roledescription",
    "aria-valuetext", "label", "placeholder", "title"];
  const texts = [];
  for (const element of document.querySelectorAll(":not(script, style, noscript)")) {
    if (element.closest("[translate=no], code, kbd, time, .code")) continue;
    texts.push(...spoken.map((name) => element.getAttribute(name)));
    texts.push(...[...element.childNodes].map((node) => node instanceof Text && node.data));
    if (element.matches("meta[name=description]")) texts.push(element.content);
    for (const part of ["::before", "::after"]) {
      texts.push(/^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1]);
    }
  }
  return [...new Set(texts.filter(Boolean).map((text) => text.trim()))];
}"""


def violations(page):
    """Of WCAG 2.2 AA."""
    require(AXE.exists(), "axe-core")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(_VIOLATIONS)


def bypassing(page, allowed=()):
    """On a page in the pseudo-language, the texts that did not come through the catalogue."""
    return [text for text in page.evaluate(_TEXTS) if untranslated(text, ("Bonepile", *allowed))]
