"""The tables. Only what is looked up across campaigns is a column; times are Unix seconds."""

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
    false,
    text,
)

metadata = MetaData()


def _owner(*, key: bool) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign", Integer, owner, primary_key=key, nullable=False, index=not key)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild", BigInteger, nullable=False, index=True),
    Column("head", Integer, nullable=False),  # the journal's last step
    Column("next_id", BigInteger, nullable=False),
    Column("size", Integer, nullable=False),  # of its documents, in bytes
    Column("redoable", Boolean, nullable=False),
    Column("wake_at", Double, index=True),
    Column("erase_at", Double, index=True),
    # A deleted campaign's id is never used again, or its buttons would reach a stranger's.
    sqlite_autoincrement=True,
)

bindings = Table(
    "bindings",
    metadata,
    Column("channel", BigInteger, primary_key=True, autoincrement=False),
    _owner(key=False),
    Column("home", Boolean, nullable=False, server_default=false()),
)

documents = Table(
    "documents",
    metadata,
    _owner(key=True),
    Column("bulky", Boolean, primary_key=True),  # in the key, so that a turn never scans them
    Column("kind", Text, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

_REVERSIBLE = text("images_json IS NOT NULL")

journal = Table(
    "journal",
    metadata,
    _owner(key=True),
    Column("step", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("actor", BigInteger),
    Column("interaction", BigInteger, unique=True),
    Column("session", Integer, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("events_json", Text, nullable=False),
    Column("images_json", Text),  # NULL: the step cannot be undone or redone
    Column("format", Integer, nullable=False, server_default="1"),
    Index("ix_journal_session", "campaign", "session", "step"),
    Index(
        "ix_journal_reversible",
        "campaign",
        "step",
        sqlite_where=_REVERSIBLE,
        postgresql_where=_REVERSIBLE,
    ),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner(key=False),
    Column("step", Integer, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("event_json", Text, nullable=False),
    Column("nonce", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("due", Double, index=True),  # NULL once it is given up
    Column("failure", Text),
    Column("format", Integer, nullable=False, server_default="1"),
    sqlite_autoincrement=True,
)

cards = Table(
    "cards",
    metadata,
    _owner(key=True),
    Column("message", BigInteger, primary_key=True),
    Column("channel", BigInteger, nullable=False),
    Column("format", Integer, nullable=False),
    Column("parts_json", Text, nullable=False),  # a list of objects, each with an "event"
    Column("live", Boolean, nullable=False),  # false: it is kept only for its last edit
    Column("attempts", Integer, nullable=False),
    Column("due", Double, index=True),  # when to edit the message; NULL while it is up to date
)

meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
