"""What the tests of the coach's pages share."""

from tests.browser.checks import CUT_OFF, violations


def check_page(page):
    """In both themes, since only colours differ."""
    faults = page.evaluate(CUT_OFF) + violations(page)
    assert not faults, faults
    swap = "() => { const d = document.documentElement.dataset; "
    swap += "d.theme = d.theme === 'dark' ? 'light' : 'dark'; }"
    page.evaluate(swap)
    contrast = "async () => (await axe.run({ runOnly: ['color-contrast'] })).violations"
    faults = [node["html"] for fault in page.evaluate(contrast) for node in fault["nodes"]]
    assert not faults, faults
    page.evaluate(swap)


def lay(player, move):
    """By taps, answering whatever the widget asks."""
    halves, _, end = move.partition("@")
    tile = "-".join(sorted(halves.split("-"), key=int, reverse=True))
    player.tile(tile).click()
    if player.page.locator(".ends .is-target").count():
        player.end(end).click()
    if player.page.locator(".offers:not([hidden])").count():
        player.page.locator(f'.offer[data-move^="{halves}@"]').click()


def store(player, key, value):
    """Put something in the browser's storage, as an earlier visit would have."""
    player.page.goto("/healthz")
    script = "([key, value]) => { localStorage[`bonepile.${key}`] = JSON.stringify(value); }"
    player.page.evaluate(script, [key, value])
