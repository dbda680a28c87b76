"""Second opinions: a run's, the rows that are asked about, and the model's replies."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("runs", sa.Column("second_opinion", sa.Text))
    op.add_column("outcomes", sa.Column("in_doubt", sa.Text))
    op.add_column("workers", sa.Column("llm_url", sa.Text))
    op.create_table(
        "opinions",
        sa.Column("run_id", sa.Integer, sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("text_hash", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("token", sa.Text),
        sa.Column("lease_until", sa.Double),
        sa.Column("strikes", sa.Integer, nullable=False),
    )
    op.create_index("opinions_by_state", "opinions", ["state", "run_id", "strikes", "place"])
    op.create_table(
        "replies",
        sa.Column("prompt", sa.Text, primary_key=True),
        sa.Column("reply", sa.Text, nullable=False),
    )
