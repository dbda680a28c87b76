"""The hashes of corrected files."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table("fixed_files", sa.Column("hash", sa.Text, primary_key=True))
