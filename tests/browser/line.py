"""A page's connection to its table, with a test's hand on it."""

import json


class Line:
    """Make it before the page opens the table."""

    def __init__(self, visitor):
        self.page = visitor.page
        self.moves = []
        """Every move that the page has sent."""
        self.heard = []
        """Every message that has reached the page."""
        self.loses_moves = self.loses_answers = self.is_down = False
        self._ends = []
        self.page.route_web_socket("**/live?*", self._connect)

    def _connect(self, near):
        if self.is_down:
            return near.close()
        far = near.connect_to_server()
        self._ends = [near, far]

        def up(text):
            if "move" in (message := json.loads(text)):
                self.moves.append(message)
            if not (self.loses_moves and "move" in message):
                far.send(text)

        def down(text):
            if not self.loses_answers:
                self.heard.append(json.loads(text))
                near.send(text)

        near.on_message(up)
        far.on_message(down)
        return None

    def wait_for_moves(self, count):
        for _ in range(2000):
            if len(self.moves) >= count:
                return
            self.page.wait_for_timeout(20)
        raise AssertionError(f"The page has sent only {self.moves}.")

    def deliver(self, message):
        self._ends[1].send(json.dumps(message))

    def cut(self):
        self.is_down = True
        for end in self._ends:
            end.close()

    def mend(self):
        self.loses_moves = self.loses_answers = self.is_down = False
