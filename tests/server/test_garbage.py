import asyncio
import gc
import weakref
from contextlib import suppress

from bonepile import RulesError
from bonepile.server import launch
from bonepile.server.workers.pool import Pool


class Text(str):
    pass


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


def refuse(text):
    raise RulesError(text[:10])


def test_a_job_that_is_refused_is_freed_with_no_collection():
    async def call_one():
        pool, request = Pool(1, niceness=0, patience=60), Text("x")
        held = weakref.ref(request)
        with suppress(RulesError):
            await pool.call(refuse, request)
        del request
        await pool.close()
        return held()

    gc.disable()
    try:
        assert asyncio.run(call_one()) is None
    finally:
        gc.enable()
