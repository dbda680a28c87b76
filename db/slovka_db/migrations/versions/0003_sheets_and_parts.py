"""A row's sheet and file, faults as messages, and an exercise's parts."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_AS_MESSAGE = {
    "sqlite": "json_object('code', 'row.verbatim', 'values', json_object('text', unreadable))",
    "postgresql": """CAST(json_build_object(
        'code', 'row.verbatim', 'values', json_build_object('text', unreadable)) AS text)""",
}


def upgrade() -> None:
    dialect = op.get_bind().dialect.name
    for name in ("sheet", "file", "other_keys", "duplicate_sheet", "duplicate_file"):
        op.add_column("problems", sa.Column(name, sa.Text))
    op.execute(
        f"UPDATE problems SET unreadable = {_AS_MESSAGE[dialect]} WHERE unreadable IS NOT NULL"
    )
    op.add_column("outcomes", sa.Column("cause", sa.Text))
