"""Accepted baselines, each worker's code, and the hashes of the users' own files."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_WHOLE_RUNS = """
    SELECT used.bank, used.run_id FROM nightly_runs used JOIN runs ON runs.id = used.run_id
    WHERE used.role IN ('previous', 'active') AND runs.state = 'done' AND NOT EXISTS (
        SELECT 1 FROM chunks WHERE chunks.run_id = runs.id AND chunks.state = 'failed')
    ORDER BY used.job_id, used.role DESC
"""


def upgrade() -> None:
    op.add_column("workers", sa.Column("code", sa.Text))
    op.add_column("workers", sa.Column("notice", sa.Text))
    op.create_table("input_files", sa.Column("hash", sa.Text, primary_key=True))
    baselines = op.create_table(
        "baselines",
        sa.Column("bank", sa.Text, primary_key=True),
        sa.Column("run_id", sa.Integer, sa.ForeignKey("runs.id"), nullable=False),
    )
    connection = op.get_bind()
    stored = sa.text("SELECT id, outcome FROM nightly_jobs WHERE outcome IS NOT NULL")
    update = sa.text("UPDATE nightly_jobs SET outcome = :outcome WHERE id = :id")
    losses = set()
    for job_id, text in connection.execute(stored).all():
        outcome = json.loads(text)
        losses |= _losses(outcome)
        connection.execute(update, {"id": job_id, "outcome": json.dumps(_reworded(outcome))})
    # The newest run that no job found worse. Nobody has accepted a loss yet.
    whole = connection.execute(sa.text(_WHOLE_RUNS))
    accepted = {bank: run_id for bank, run_id in whole if run_id not in losses}
    op.bulk_insert(baselines, [{"bank": b, "run_id": run_id} for b, run_id in accepted.items()])


def _losses(outcome: dict[str, Any]) -> set[int]:
    return {b["runs"][-1]["run"] for b in outcome["banks"] if b["status"] == "regression"}


def _reworded(outcome: dict[str, Any]) -> dict[str, Any]:
    """A pass that compared nothing is no pass."""
    for bank in outcome["banks"]:
        if bank["status"] == "pass" and not (bank["comparison"] and bank["comparison"]["tested"]):
            bank["status"] = "untested"
    if outcome["status"] == "pass" and all(b["status"] != "pass" for b in outcome["banks"]):
        outcome["status"] = "untested"
    return outcome
