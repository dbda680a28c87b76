"""Editors' decisions, an index of doubtful rows, and the reader's notes on a version."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_IS_DOUBTFUL = sa.text("verdict IN ('key_suspect', 'invalid', 'disagrees')")
_RESULTS = """
    SELECT o.run_id, p.id, p."row", p.text, o."key", o.answer, p.key_text, o.tolerance,
        o.answer_text, o.expression, o.steps, o.solver, o.confidence, o.verdict, o.category,
        o.detail, o.suspicion, o.expression_type, o.position, p.sheet, p.file, o.form,
        d.decision, d.corrected_key
    FROM outcomes o
    JOIN runs r ON r.id = o.run_id
    JOIN problems p ON p.version_id = r.version_id AND p.position = o.position
    JOIN bank_versions v ON v.id = r.version_id
    LEFT JOIN decisions d ON d.bank_id = v.bank_id AND d.text_hash = p.text_hash
        AND d.key_text = COALESCE(NULLIF(p.key_text, ''), p.expression_text)
        AND (d.only_for = ''
            OR d.only_for = COALESCE(p.file, '') || '/' || COALESCE(p.sheet, '') || '/' || p.id)"""


def upgrade() -> None:
    op.add_column("bank_versions", sa.Column("notes", sa.Text))
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("bank_id", sa.Integer, sa.ForeignKey("banks.id"), nullable=False),
        sa.Column("text_hash", sa.BigInteger, nullable=False),
        sa.Column("key_text", sa.Text, nullable=False),
        sa.Column("only_for", sa.Text, nullable=False),
        sa.Column("exercise_id", sa.Text, nullable=False),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("sheet", sa.Text, nullable=False),
        sa.Column("row", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("decision", sa.Text, nullable=False),
        sa.Column("corrected_key", sa.Text),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("decided_at", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("decisions_by_text", "decisions", ["bank_id", "text_hash"])
    op.create_index(
        "doubtful_outcomes",
        "outcomes",
        ["run_id", "verdict", "position", "suspicion", "solver"],
        sqlite_where=_IS_DOUBTFUL,
        postgresql_where=_IS_DOUBTFUL,
    )
    op.execute("DROP VIEW results")
    op.execute(f"CREATE VIEW results AS {_RESULTS}")
