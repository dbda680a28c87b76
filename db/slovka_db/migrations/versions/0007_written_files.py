"""The hashes of exports and corrected files."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "written_files",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("place", sa.Text, primary_key=True),
    )
