"""The rows that models were trained on, and which models today's code can follow."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "training_rows",
        sa.Column("model", sa.Text, primary_key=True),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "model_checks",
        sa.Column("model", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, primary_key=True),
    )
