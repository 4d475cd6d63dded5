"""The tables of the database. A change here needs a revision in migrations/versions/."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

FORMAT = 2
"""The latest revision. It is SQLite's `user_version` too, so that older releases refuse it."""

metadata = MetaData()


def _json(name: str) -> Column[str]:
    """Kept as text and read row by row, so that one damaged row cannot fail a whole query."""
    return Column(name, Text, info={"json": True})


def _table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def _player_id(name: str = "player", primary_key: bool = True) -> Column[str]:
    return Column(name, Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=primary_key)


def _partial_index(name: str, where: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


# The columns of the next five are the fields of `tables.table_state`, and a few for searching.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("request_hash", Text, unique=True),
    Column("due_at", Double),
    Column("revision", BigInteger),
    Column("updated", Double),
    *(Column(name, Text) for name in ("game", "secret", "phase", "rematch", "replay")),
    *(Column(name, Integer) for name in ("version", "turn", "next_person", "host", "clock")),
    *(Column(name, Boolean) for name in ("is_practice", "is_listed", "is_rated")),
    *(Column(name, Boolean) for name in ("allows_spectators", "allows_hints")),
    *map(_json, ("options", "scores", "winners", "early_end", "countdown")),
    *map(_json, ("claims", "barred", "fixed_deals", "coached")),
    _partial_index("tables_due", "due_at IS NOT NULL", "due_at"),
    _partial_index("tables_waiting", "phase = 'waiting'", "is_listed"),
)
people = Table(
    "people",
    metadata,
    _table_id(),
    Column("id", Integer, primary_key=True),
    *(Column(name, Text) for name in ("name", "token_hash", "key_hash", "salt", "player")),
    Column("dealt_seat", Integer),
    *(
        Column(name, Boolean)
        for name in ("has_left", "has_forfeited", "has_moved", "is_hidden", "is_playing")
    ),
    Index("people_by_token", "token_hash"),
    Index("people_by_player", "player", "is_playing"),
)
seats = Table(
    "seats",
    metadata,
    _table_id(),
    Column("number", Integer, primary_key=True),
    Column("person", Integer),
    *(Column(name, Text) for name in ("bot", "name", "level")),
    _json("entropy"),
    *(Column(name, Boolean) for name in ("is_local", "is_resigned", "is_vacated")),
)
chat = Table(
    "chat",
    metadata,
    _table_id(),
    Column("number", Integer, primary_key=True),
    Column("person", Integer),
    Column("text", Text),
    _json("details"),
)
results = Table(
    "results",
    metadata,
    _table_id(),
    Column("person", Integer, primary_key=True),
    *(Column(name, Text) for name in ("outcome", "level", "player", "game")),
    Column("counted", Boolean),
    *(Column(name, Integer) for name in ("rating", "rating_change")),
    Column("ended", Double),
    Index("results_by_time", "player", "ended"),
    Index("results_by_game", "player", "game", "level", "outcome", "counted"),
)
hands = Table(
    "hands",
    metadata,
    _table_id(),
    Column("number", Integer, primary_key=True),
    *map(_json, ("deal", "fairness", "moves", "movers")),
    Column("taken_back", Integer),
)
presence = Table(
    "presence",
    metadata,
    _table_id(),
    Column("person", Integer, primary_key=True),
    Column("last_seen", Double),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("language", Text),
    Column("created", Double),
)
keys = Table(
    "keys",
    metadata,
    Column("key_hash", Text, primary_key=True),
    _player_id(primary_key=False),
    Column("kind", Text, comment="device, link or recovery"),
    Column("label", Text),
    *(Column(name, Double) for name in ("created", "last_used", "expires")),
    Index("keys_by_player", "player"),
)
ratings = Table(
    "ratings",
    metadata,
    _player_id(),
    Column("game", Text, primary_key=True),
    Column("mean", Double),
    Column("deviation", Double),
    Column("matches", Integer),
)
blocks = Table("blocks", metadata, _player_id(), _player_id("blocked"))
documents = Table(
    "documents",
    metadata,
    _player_id(),
    Column("name", Text, primary_key=True),
    Column("size", Integer),
    _json("content"),
)
facts = Table("facts", metadata, Column("name", Text, primary_key=True), Column("value", Text))
