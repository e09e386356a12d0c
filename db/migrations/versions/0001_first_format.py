"""Format 1: campaigns, their documents, the journal and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _owner(*, key: bool) -> sa.Column[int]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign", sa.Integer, owner, primary_key=key, nullable=False, index=not key)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild", sa.BigInteger, nullable=False, index=True),
        sa.Column("head", sa.Integer, nullable=False),
        sa.Column("next_id", sa.BigInteger, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("redoable", sa.Boolean, nullable=False),
        sa.Column("wake_at", sa.Double, index=True),
        sa.Column("erase_at", sa.Double, index=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bindings",
        sa.Column("channel", sa.BigInteger, primary_key=True, autoincrement=False),
        _owner(key=False),
    )
    op.create_table(
        "documents",
        _owner(key=True),
        sa.Column("bulky", sa.Boolean, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        _owner(key=True),
        sa.Column("step", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("actor", sa.BigInteger),
        sa.Column("interaction", sa.BigInteger, unique=True),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("events_json", sa.Text, nullable=False),
        sa.Column("images_json", sa.Text),
    )
    op.create_index("ix_journal_session", "journal", ["campaign", "session", "step"])
    reversible = sa.text("images_json IS NOT NULL")
    op.create_index(
        "ix_journal_reversible",
        "journal",
        ["campaign", "step"],
        sqlite_where=reversible,
        postgresql_where=reversible,
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner(key=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("event_json", sa.Text, nullable=False),
        sa.Column("nonce", sa.Text, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due", sa.Double, index=True),
        sa.Column("failure", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "meta",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )


def downgrade() -> None:
    for table in ("meta", "outbox", "journal", "documents", "bindings", "campaigns"):
        op.drop_table(table)
