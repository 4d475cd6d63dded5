"""Visitors are wiped and used again, because a new browser profile costs more than most tests."""

from collections import deque

MOST_IDLE = 8
# What these do to a page or its profile cannot be wiped.
_LASTING = (
    "add_init_script",
    "grant_permissions",
    "new_cdp_session",
    "route",
    "route_web_socket",
    "set_offline",
)
_WIPE = """async () => {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name } of (await indexedDB.databases())) {
    await new Promise((resolve) => { indexedDB.deleteDatabase(name).onsuccess = resolve; });
  }
}"""
_HAS_ITS_OWN_CLOCK = "() => '__pwClock' in window"


class VisitorPool:
    def __init__(self):
        self._idle = deque()
        self._fresh = {}
        """The kind, page and size that each visitor began with, until something lasting is done."""

    def take(self, kind, make):
        """`kind` tells visitors apart that cannot stand in for each other."""
        for visitor in self._idle:
            if self._fresh[visitor][0] == kind:
                self._idle.remove(visitor)
                return visitor
        visitor = make()
        self._fresh[visitor] = kind, visitor.page, visitor.page.viewport_size
        for owner in (visitor.context, visitor.page):
            for name in _LASTING:
                if hasattr(owner, name):
                    setattr(owner, name, self._spoiling(visitor, getattr(owner, name)))
        return visitor

    def give_back(self, visitor):
        _, page, size = self._fresh.get(visitor, (None, None, None))
        if visitor.context.pages != [page] or page.evaluate(_HAS_ITS_OWN_CLOCK):
            self._close(visitor)
            return
        page.goto("/healthz")
        page.evaluate(_WIPE)
        page.set_viewport_size(size)
        page.mouse.move(0, 0)
        visitor.context.clear_cookies()
        visitor.errors = []
        self._idle.append(visitor)
        if len(self._idle) > MOST_IDLE:
            self._close(self._idle.popleft())

    def close(self):
        while self._idle:
            self._close(self._idle.pop())

    def _close(self, visitor):
        self._fresh.pop(visitor, None)
        visitor.context.close()

    def _spoiling(self, visitor, method):
        def call(*args, **options):
            self._fresh.pop(visitor, None)
            return method(*args, **options)

        return call
