"""Reloads, second tabs, lost networks and restarts."""

import pytest
from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.positions import can_lay_after, fixed, played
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


@pytest.mark.full
def test_two_tabs_of_one_seat_agree(player):
    first = player.open_table("block", **POSITION)
    second = player.context.new_page()
    second.goto(first.url)
    second.locator('[data-tile="6-6"]').click()
    player.expect_laid(2)
    second.close()
    player.tile("6-5").click()
    expect(first.locator("#moves li").nth(2)).to_contain_text("You played 6-5")


@pytest.mark.full
@pytest.mark.needs_server
def test_the_page_says_when_it_is_offline_and_carries_on_after_a_restart(visit, tmp_path):
    with ServerProcess(tmp_path) as server:
        player = visit(server)
        page = player.open_table("block", **POSITION)
        player.tile("6-6").click()
        expect(page.locator("#moves li")).to_have_count(2)
        server.kill()
        expect(page.locator("#banner")).to_contain_text("Offline")
        player.tile("6-5").click()
        expect(page.locator("#banner")).to_contain_text("Your move will be sent")

        server.start()
        expect(page.locator("#banner")).to_be_empty()
        expect(page.locator("#moves li").nth(2)).to_contain_text("You played 6-5")
        page.close()
    player.excuse("ERR_CONNECTION_REFUSED", "WebSocket connection")


@pytest.mark.full
@pytest.mark.needs_server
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


@pytest.mark.full
@pytest.mark.needs_server
def test_a_browser_that_refuses_storage_can_still_join_and_play(visit):
    host, guest = visit(), visit()
    guest.context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    host.open_table(seats=["human", "human"])
    guest.join(host, "South")
    host.button("Start the game").click()
    expect(guest.page.locator(".hand button")).to_have_count(7)


@pytest.mark.parametrize("lost", ["loses_moves", "loses_answers"])
@pytest.mark.needs_server
def test_a_move_sent_as_the_line_drops_is_made_once(player, lost):
    line = Line(player)
    order = fixed("6-6 5-5 4-4", "1-1 3-3 2-2", "5-4 4-2 6-2", moves=["6-6", "1-1"])
    page = player.open_table(**order)
    setattr(line, lost, True)
    player.button("Draw").click()
    line.wait_for_moves(1)
    line.cut()
    expect(page.locator("#banner")).to_have_text(
        "Offline. Your move will be sent when the connection is back."
    )
    line.mend()
    expect(player.tile("5-4")).to_be_visible()
    expect(page.locator("#banner")).to_be_empty()
    assert player.moves()[2:] == ["draw"]


@pytest.mark.needs_server
def test_a_move_that_the_game_has_overtaken_is_not_lost_in_silence(player):
    line = Line(player)
    page = player.open_table("block", **POSITION)
    line.cut()
    player.tile("0-0").click()
    other = player.context.new_page()
    other.goto(page.url)
    other.locator('[data-tile="6-6"]').click()
    expect(other.locator("#moves li")).to_have_count(2)
    line.mend()
    expect(page.locator("#toast")).to_contain_text("before your move arrived")
    expect(player.tile("0-0")).to_be_visible()


@pytest.mark.needs_server
def test_moves_come_as_changes_and_leave_the_page_as_a_whole_state_would(player):
    line = Line(player)
    page = player.open_table(**played("all-fives", 3, can_lay_after(0)))
    while page.locator("#moves li").count() < 6:
        player.press_next()
    page.locator(".hand .is-playable, .actions [data-move]").first.wait_for()
    assert sum("changes" in message for message in line.heard) >= 5
    shown = [page.locator(part).text_content() for part in (".players", ".ends", "#moves")]
    tiles = page.locator(".laid path.bone").get_attribute("d")
    page.reload()
    expect(page.locator(".players, .ends, #moves")).to_have_text(shown)
    expect(page.locator(".laid path.bone")).to_have_attribute("d", tiles)


@pytest.mark.full
@pytest.mark.needs_server
def test_complaints_about_the_connection_end_when_it_is_back(player):
    line = Line(player)
    page = player.open_table(**fixed("6-4 4-2 3-1", "1-0 5-5 2-2", moves=["6-4", "1-0@4-6"]))
    questions = player.hold("**/coach?*")
    page.route("**/check?*", lambda route: route.abort())
    coach = player.tab("Coach")
    player.button("Hint").last.click()
    expect(coach).to_contain_text("Thinking…")
    line.cut()
    expect(coach).to_contain_text("cannot be reached")
    player.tile("4-2").click()
    expect(page.locator(".hint")).to_contain_text("cannot be reached")
    line.mend()
    expect(page.locator("body")).not_to_contain_text("cannot be reached")
    questions[0].abort()
    player.excuse("ERR_FAILED")
