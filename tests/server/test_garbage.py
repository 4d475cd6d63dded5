import asyncio
import gc
import weakref

from bonepile.server import launch


class Request:
    def __init__(self):
        self.cycle = self


def test_garbage_from_a_request_is_collected_and_not_frozen():
    async def serve_one():
        collecting = asyncio.create_task(launch._keep_collections_short())
        await asyncio.sleep(0)
        request = weakref.ref(Request())
        await asyncio.sleep(2 * launch._FREEZE_SECONDS)
        collecting.cancel()
        return request()

    threshold = gc.get_threshold()
    try:
        assert asyncio.run(serve_one()) is None
    finally:
        gc.unfreeze()
        gc.set_threshold(*threshold)
