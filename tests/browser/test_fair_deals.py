"""The page's own check of each deal."""

import hashlib
import json

import pytest
from playwright.sync_api import expect


def swap_two_dealt_tiles(state):
    mine, theirs = state["fairness"]["deal"]["hands"]
    mine[0], theirs[0] = theirs[0], mine[0]


def change_the_secret(state):
    state["fairness"]["secret"] = "00" * 32


def change_the_tiles_left(state):
    state["view"]["result"]["tiles_left"][0].append(state["fairness"]["deal"]["boneyard"][0])


@pytest.mark.parametrize(
    ("cheat", "fault"),
    [
        (change_the_secret, "not the one that the server committed to"),
        (swap_two_dealt_tiles, "not those that the secret and the players"),
        (change_the_tiles_left, "not those that were dealt"),
    ],
)
@pytest.mark.needs_server
def test_the_page_notices_a_deal_that_is_not_fair(player, cheat, fault):
    page = player.open_table(rules={"hand_size": 3, "drawing": "none"})
    player.play_hand()

    def relay(socket):
        def alter(message):
            state = json.loads(message)
            cheat(state)
            socket.send(json.dumps(state))

        socket.connect_to_server().on_message(alter)

    page.route_web_socket("**/live?*", relay)
    page.reload()
    expect(page.locator(".result .is-broken")).to_contain_text(fault)


def test_the_pages_own_sha256_agrees_with_pythons_at_every_block_edge(player):
    player.page.goto("/join")
    digests = player.page.evaluate("""async () => {
      const early = document.querySelector("[src$='before-paint.js']");
      const { sha256, hex } = await import(new URL("sha256.js", early.src));
      return Array.from({ length: 200 }, (_, n) => hex(sha256(Uint8Array.from(Array(n).keys()))));
    }""")
    assert digests == [hashlib.sha256(bytes(range(n))).hexdigest() for n in range(200)]
