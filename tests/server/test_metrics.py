import asyncio
import logging

from prometheus_client.parser import text_string_to_metric_families

from tests.server.client import dealt_pair, mover_and_other, refusal


def test_there_is_no_metrics_page_by_default(http):
    assert http.get("/metrics", headers={"Authorization": "Bearer None"}).status_code == 404


def test_the_page_and_the_log_tell_the_tables_sockets_delay_and_bot_queue(serve, caplog):
    http = serve(metrics_token="owner")
    assert refusal(http.get("/metrics")) == (401, "bad-token")
    mover, other = mover_and_other(*dealt_pair(http))
    with other.live() as live, caplog.at_level(logging.INFO, "bonepile"):
        live.next()
        mover.move()
        page = http.get("/metrics", headers={"Authorization": "Bearer owner"}).text
        for _ in range(2):
            asyncio.run(http.registry.metrics.log_recent())
    families = text_string_to_metric_families(page)
    shown = {sample.name: sample.value for family in families for sample in family.samples}
    names = ("tables", "sockets", "bot_queue", "move_delay_seconds_count")
    assert [shown[f"bonepile_{name}"] for name in names] == [1, 1, 0, 1]
    (line,) = caplog.messages
    assert line.startswith("tables=1 sockets=1 bot_queue=0 moves=1 delay_median_ms=")
