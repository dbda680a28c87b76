"""Banks, models, runs, chunks and outcomes, and the views `results` and `predictions`."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_SOURCES = """
    FROM outcomes o
    JOIN runs r ON r.id = o.run_id
    JOIN problems p ON p.version_id = r.version_id AND p.position = o.position"""
_RESULTS = f"""
    SELECT o.run_id, p.id, p."row", p.text, o."key", o.answer, p.key_text, o.tolerance,
        o.answer_text, o.expression, o.steps, o.solver, o.confidence, o.verdict, o.category,
        o.detail, o.suspicion, o.expression_type, o.position
    {_SOURCES}"""
_PREDICTIONS = {
    "sqlite": f"""
        SELECT o.run_id, p.id, s."key" AS solver,
            CAST(json_extract(s.value, '$.answer') AS REAL) AS answer,
            json_extract(s.value, '$.expression') AS expression,
            json_extract(s.value, '$.confidence') AS confidence,
            json_extract(s.value, '$.category') AS category,
            o.position
        {_SOURCES}, json_each(o.predictions) s""",
    "postgresql": f"""
        SELECT o.run_id, p.id, s."key" AS solver,
            CAST(s.value ->> 'answer' AS float8) AS answer,
            s.value ->> 'expression' AS expression,
            CAST(s.value ->> 'confidence' AS float8) AS confidence,
            s.value ->> 'category' AS category,
            o.position
        {_SOURCES}, json_each(CAST(o.predictions AS json)) s""",
}


def upgrade() -> None:
    op.create_table(
        "banks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "bank_versions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("bank_id", sa.Integer, sa.ForeignKey("banks.id")),
        sa.Column("number", sa.Integer),
        sa.Column("content_hash", sa.Text),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("columns", sa.Text, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("touched_at", sa.Double, nullable=False),
        sa.UniqueConstraint("bank_id", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "problems",
        sa.Column("version_id", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("row", sa.Integer, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("key_text", sa.Text, nullable=False),
        sa.Column("expression_text", sa.Text, nullable=False),
        sa.Column("tolerance_text", sa.Text, nullable=False),
        sa.Column("extra", sa.Text),
        sa.Column("unreadable", sa.Text),
        sa.Column("text_hash", sa.BigInteger, nullable=False),
        sa.Column("duplicate", sa.Text),
        sa.Column("duplicate_of", sa.Integer),
    )
    op.create_table(
        "models",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("bundle", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("version_id", sa.Integer, sa.ForeignKey("bank_versions.id"), nullable=False),
        sa.Column("model", sa.Text, sa.ForeignKey("models.hash"), nullable=False),
        sa.Column("parser", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("solvers", sa.Text, nullable=False),
        sa.Column("suspect_threshold", sa.Double, nullable=False),
        sa.Column("use_cache", sa.Boolean, nullable=False),
        sa.Column("owner", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("notice", sa.Text),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("retries", sa.Integer, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("touched_at", sa.Double),
        sa.Column("seconds", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "chunks",
        sa.Column("run_id", sa.Integer, sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("start", sa.Integer, primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("token", sa.Text),
        sa.Column("lease_until", sa.Double),
        sa.Column("strikes", sa.Integer, nullable=False),
        sa.Column("tally", sa.Text),
        sa.Index("chunks_by_state", "state", "run_id", "start"),
    )
    op.create_table(
        "outcomes",
        sa.Column("run_id", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("category", sa.Text),
        sa.Column("detail", sa.Text),
        sa.Column("key", sa.Double),
        sa.Column("tolerance", sa.Double),
        sa.Column("answer", sa.Double),
        sa.Column("answer_text", sa.Text),
        sa.Column("expression", sa.Text),
        sa.Column("steps", sa.Text, nullable=False),
        sa.Column("solver", sa.Text),
        sa.Column("confidence", sa.Double),
        sa.Column("suspicion", sa.Double),
        sa.Column("expression_type", sa.Text),
        sa.Column("predictions", sa.Text, nullable=False),
        sa.Column("cache_key", sa.BigInteger),
        sa.Index(
            "outcomes_by_cache_key",
            "cache_key",
            sqlite_where=sa.text("cache_key IS NOT NULL"),
            postgresql_where=sa.text("cache_key IS NOT NULL"),
        ),
    )
    op.create_table(
        "workers",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("processes", sa.Integer, nullable=False),
        sa.Column("parser", sa.Text, nullable=False),
        sa.Column("alive_until", sa.Double, nullable=False),
    )
    op.execute(f"CREATE VIEW results AS {_RESULTS}")
    op.execute(f"CREATE VIEW predictions AS {_PREDICTIONS[op.get_bind().dialect.name]}")
