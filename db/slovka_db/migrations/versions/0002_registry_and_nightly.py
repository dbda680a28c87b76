"""Named models, promotions, watched banks and nightly jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "model_names",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("model", sa.Text, sa.ForeignKey("models.hash"), nullable=False, unique=True),
        sa.Column("manifest", sa.Text, nullable=False),
        sa.Column("added_at", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "promotions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("model", sa.Text, sa.ForeignKey("models.hash")),
        sa.Column("job", sa.Integer),
        sa.Column("promoted_at", sa.Double, nullable=False),
        sa.Column("rolled_back_at", sa.Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "watched_banks",
        sa.Column("bank_id", sa.Integer, sa.ForeignKey("banks.id"), primary_key=True),
        sa.Column("since", sa.Double, nullable=False),
    )
    op.create_table(
        "nightly_jobs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("night", sa.Date, unique=True),
        sa.Column("is_late", sa.Boolean, nullable=False),
        sa.Column("active", sa.Text, nullable=False),
        sa.Column("candidate", sa.Text),
        sa.Column("promotion", sa.Integer),
        sa.Column("may_promote", sa.Boolean, nullable=False),
        sa.Column("notice", sa.Text),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("finished_at", sa.Double),
        sa.Column("outcome", sa.Text),
        sa.Column("resting_until", sa.Double, nullable=False),
        sa.Column("webhook", sa.Text),
        sa.Column("webhook_attempts", sa.Integer, nullable=False),
        sa.Column("webhook_error", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "nightly_runs",
        sa.Column("job_id", sa.Integer, sa.ForeignKey("nightly_jobs.id"), primary_key=True),
        sa.Column("bank", sa.Text, primary_key=True),
        sa.Column("role", sa.Text, primary_key=True),
        sa.Column("run_id", sa.Integer, sa.ForeignKey("runs.id"), nullable=False),
        sa.Column("is_reused", sa.Boolean, nullable=False),
    )
