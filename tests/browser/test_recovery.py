"""Reloads, second tabs, lost networks and restarts."""

from playwright.sync_api import expect

from tests.browser.positions import fixed
from tests.server.process import ServerProcess

POSITION = fixed("6-6 6-5 5-4 0-0", "6-1 3-3 2-2 1-0")


def test_a_reload_and_the_home_page_find_the_game_where_it_was(player):
    page = player.open_table("block", **POSITION)
    player.tile("6-6").click()
    player.expect_laid(2)
    page.reload()
    player.expect_laid(2)
    page.goto("/")
    page.get_by_role("link", name="Your turn").click()
    expect(player.tile("6-5")).to_have_accessible_name("6 5, playable")


def test_two_tabs_of_one_seat_agree(player):
    first = player.open_table("block", **POSITION)
    second = player.context.new_page()
    second.goto(first.url)
    second.locator('[data-tile="6-6"]').click()
    player.expect_laid(2)
    second.close()
    player.tile("6-5").click()
    expect(first.locator("#moves li").nth(2)).to_contain_text("You played 6-5")


def test_the_page_says_when_it_is_offline_and_carries_on_after_a_restart(visit, tmp_path):
    with ServerProcess(tmp_path) as server:
        player = visit(server)
        page = player.open_table("block", **POSITION)
        player.tile("6-6").click()
        expect(page.locator("#moves li")).to_have_count(2)
        server.kill()
        expect(page.locator("#banner")).to_contain_text("Offline")
        player.tile("6-5").click()
        expect(page.locator(".hint")).to_contain_text("cannot be reached")

        server.start()
        expect(page.locator("#banner")).to_be_empty()
        player.tile("6-5").click()
        expect(page.locator("#moves li").nth(2)).to_contain_text("You played 6-5")
        page.close()
    player.excuse("ERR_CONNECTION_REFUSED", "WebSocket connection")


def test_a_socket_that_falls_silent_is_replaced(player):
    sockets = []

    def relay(socket):
        server = socket.connect_to_server()
        sockets.append(socket)
        server.on_message(lambda message: socket in silenced or socket.send(message))

    silenced = []
    player.page.clock.install()
    player.page.route_web_socket("**/live?*", relay)
    page = player.open_table("block", **POSITION)
    silenced += sockets
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 21)
    page.clock.run_for(8100)
    expect(page.locator("#banner")).to_contain_text("Offline")
    page.clock.resume()
    expect(page.locator("#banner")).to_be_empty()
    assert len(sockets) > len(silenced)


def test_a_browser_that_refuses_storage_can_still_join_and_play(visit):
    host, guest = visit(), visit()
    guest.context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    host.open_table(seats=["human", "human"])
    guest.join(host, "South")
    host.button("Start the game").click()
    expect(guest.page.locator(".hand button")).to_have_count(7)


def test_a_move_shows_though_the_socket_has_fallen_silent(player):
    silent = []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: silent or socket.send(message))

    player.page.route_web_socket("**/live?*", relay)
    page = player.open_table("block", **POSITION)
    tiles = page.locator(".hand button").count()
    silent.append(True)
    with page.expect_response("**/moves?*") as answer:
        player.tile("6-6").click()
    assert answer.value.status == 204
    expect(page.locator(".hand button")).to_have_count(tiles - 1)
