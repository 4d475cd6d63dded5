"""No test meets what an earlier one left in its browser."""

import pytest

from tests.browser.driver import DESKTOP, PHONE, Visitor
from tests.browser.pool import VisitorPool


@pytest.mark.parametrize(
    ("use", "is_used_again"),
    [
        (lambda page: page.set_viewport_size(PHONE), True),
        (lambda page: page.add_init_script("localStorage.left = 1"), False),
        (lambda page: page.clock.set_system_time(0), False),
    ],
    ids=["resized", "scripted", "clock"],
)
def test_a_visitor_comes_back_wiped_or_not_at_all(browser, site, use, is_used_again):
    pool = VisitorPool()
    first = pool.take("", lambda: Visitor(browser, site.url))
    first.page.goto("/healthz")
    first.page.evaluate("localStorage.left = sessionStorage.left = document.cookie = 'left=1'")
    use(first.page)
    pool.give_back(first)
    second = pool.take("", lambda: Visitor(browser, site.url))
    second.page.goto("/healthz")
    left = "[localStorage.left, sessionStorage.left, document.cookie]"
    assert (second.page.evaluate(left), second.page.viewport_size) == ([None, None, ""], DESKTOP)
    assert (second is first) == is_used_again
    second.context.close()
