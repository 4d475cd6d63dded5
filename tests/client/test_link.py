import pytest

import bonepile
from bonepile.client.link import TableLink


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("127.0.0.1:8000/t/BKTW-RMPX", ("http://127.0.0.1:8000", "bktwrmpx")),
        ("http://localhost/t/abc/", ("http://localhost", "abc")),
        ("localhost/t/abc?fbclid=x&from=http://localhost", ("http://localhost", "abc")),
        ("<http://localhost/t/abc>.", ("http://localhost", "abc")),
        (" https://localhost/d/t/abc/?x=1#claim=k ", ("https://localhost/d", "abc", "k")),
    ],
)
def test_a_link_is_read_as_people_paste_it(url, link):
    assert TableLink.parse(url) == TableLink(*link)


@pytest.mark.parametrize(
    "url", ["", "file:///t/abc", "http://[/t/abc", "localhost:x/t/abc", "localhost/", "/t/abc"]
)
def test_what_is_no_link_is_refused(url):
    with pytest.raises(bonepile.BonepileError, match="not a table's link"):
        TableLink.parse(url)
