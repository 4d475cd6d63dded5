from bonepile.server.collector import Collector


def test_a_full_collection_waits_for_growth_that_new_connections_do_not_explain(monkeypatch):
    collector, collected = Collector(), []
    for blocks, connections in [(100, 500), (199, 500), (201, 1000), (400, 1000), (403, 1100)]:
        monkeypatch.setattr("sys.getallocatedblocks", lambda blocks=blocks: blocks)
        monkeypatch.setattr("gc.collect", lambda blocks=blocks: collected.append(blocks))
        collector.consider(connections)
    assert collected == [403]
