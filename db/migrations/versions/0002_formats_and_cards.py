"""Format 2: rows say their format, live cards are stored, and a channel can be a home.

The rows themselves are rewritten by `db.reformat`, which is given the rules' upgrade chain.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table in ("journal", "outbox"):
        op.add_column(table, sa.Column("format", sa.Integer, nullable=False, server_default="1"))
    home = sa.Column("home", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("bindings", home)
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "cards",
        sa.Column("campaign", sa.Integer, owner, primary_key=True),
        sa.Column("message", sa.BigInteger, primary_key=True),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("parts_json", sa.Text, nullable=False),
        sa.Column("live", sa.Boolean, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due", sa.Double, index=True),
    )


def downgrade() -> None:
    op.drop_table("cards")
    op.drop_column("bindings", "home")
    for table in ("journal", "outbox"):
        op.drop_column(table, "format")
