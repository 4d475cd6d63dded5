import copy

import httpx

PATIENCE = 60


class Host:
    """Whoever opened the table, in seat 0."""

    def __init__(self, server, game="block", name="North", others=("human",), clock=None, **rules):
        body = {"game": game, "rules": rules, "seats": ["human", *others], "name": name}
        body["clock"] = clock
        table = httpx.post(f"{server.url}/api/tables", json=body, trust_env=False).json()
        self.link = f"{server.url}/t/{table['id']}"
        self._api = f"{server.url}/api/tables/{table['id']}"
        self._headers = {"Authorization": f"Bearer {table['token']}"}

    def ask(self, route="", *, method=None, **body):
        answer = httpx.request(
            method or ("POST" if body else "GET"),
            self._api + route,
            json=body or None,
            headers=self._headers,
            timeout=PATIENCE,
            trust_env=False,
        )
        return answer.raise_for_status().json()

    def deal(self):
        """Ask for the first hand, and play until it is the guest's turn."""
        self.ask("/ready", hand=0)
        return self.play()

    def play(self):
        state = self.ask()
        while moves := state["view"]["legal_moves"]:
            state = self.ask("/moves", version=state["version"], move=moves[0])
        return state

    def guest(self):
        joined = httpx.post(f"{self._api}/join", json={}, trust_env=False).json()
        guest = copy.copy(self)
        guest._headers = {"Authorization": f"Bearer {joined['token']}"}
        return guest

    def seat_link(self):
        """A link by which a terminal takes over this seat."""
        return self.ask("/transfer", method="POST")["url"]
