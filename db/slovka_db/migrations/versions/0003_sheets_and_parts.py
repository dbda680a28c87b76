"""A row's sheet and file, faults as messages, and an exercise's parts."""

from typing import NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_AS_MESSAGE = {
    "sqlite": "json_object('code', 'row.verbatim', 'values', json_object('text', unreadable))",
    "postgresql": """CAST(json_build_object(
        'code', 'row.verbatim', 'values', json_build_object('text', unreadable)) AS text)""",
}
_SOURCES = """
    FROM outcomes o
    JOIN runs r ON r.id = o.run_id
    JOIN problems p ON p.version_id = r.version_id AND p.position = o.position"""
_RESULTS = f"""
    SELECT o.run_id, p.id, p."row", p.text, o."key", o.answer, p.key_text, o.tolerance,
        o.answer_text, o.expression, o.steps, o.solver, o.confidence, o.verdict, o.category,
        o.detail, o.suspicion, o.expression_type, o.position, p.sheet, p.file, o.form
    {_SOURCES}"""


class _Json(NamedTuple):
    """How a database reads JSON."""

    extraction: str
    entries: str
    parts: str
    place: str  # of the part, from 1
    length: str

    def field(self, source: str, name: str, kind: str) -> str:
        return f"CAST({self.extraction.format(source, name)} AS {kind})"


_JSON = {
    "sqlite": _Json(
        "json_extract({}, '$.{}')",
        "json_each({})",
        "json_each(o.parts) s",
        's."key" + 1',
        "json_array_length(o.parts)",
    ),
    "postgresql": _Json(
        "{} ->> '{}'",
        "json_each(CAST({} AS json))",
        "json_array_elements(CAST(o.parts AS json)) WITH ORDINALITY s(value, place)",
        "CAST(s.place AS integer)",
        "json_array_length(CAST(o.parts AS json))",
    ),
}


def upgrade() -> None:
    dialect = op.get_bind().dialect.name
    for name in ("sheet", "file", "other_keys", "duplicate_sheet", "duplicate_file"):
        op.add_column("problems", sa.Column(name, sa.Text))
    op.execute(
        f"UPDATE problems SET unreadable = {_AS_MESSAGE[dialect]} WHERE unreadable IS NOT NULL"
    )
    for name in ("cached", "cause", "form", "parts"):
        op.add_column("outcomes", sa.Column(name, sa.Text))
    op.execute("DROP VIEW results")
    op.execute("DROP VIEW predictions")
    op.execute(f"CREATE VIEW results AS {_RESULTS}")
    op.execute(f"CREATE VIEW parts AS {_parts(_JSON[dialect])}")
    op.execute(f"CREATE VIEW predictions AS {_predictions(_JSON[dialect])}")


def _parts(json: _Json) -> str:
    def field(name: str, kind: str = "text") -> str:
        return json.field("s.value", name, kind)

    return f"""
        SELECT o.run_id, p.id, p.sheet, p."row", {json.place} AS part,
            {field("label")} AS label, {field("question")} AS question,
            {field("key", "float8")} AS "key", {field("key_text")} AS key_text,
            {field("answer", "float8")} AS answer, {field("answer_text")} AS answer_text,
            {field("expression")} AS expression, COALESCE({field("steps")}, '[]') AS steps,
            {field("solver")} AS solver, {field("confidence", "float8")} AS confidence,
            {field("verdict")} AS verdict, {field("category")} AS category,
            {field("suspicion", "float8")} AS suspicion, o.position
        {_SOURCES}, {json.parts}"""


def _predictions(json: _Json) -> str:
    """A row of one part keeps its predictions outside `parts`."""

    def select(part: str) -> str:
        return f"""
            SELECT o.run_id, p.id, e."key" AS solver,
                {json.field("e.value", "answer", "float8")} AS answer,
                {json.field("e.value", "expression", "text")} AS expression,
                {json.field("e.value", "confidence", "float8")} AS confidence,
                {json.field("e.value", "category", "text")} AS category,
                o.position, {part} AS part
            {_SOURCES}"""

    return f"""
        {select("1")}, {json.entries.format("o.predictions")} e
        WHERE COALESCE({json.length}, 1) = 1
        UNION ALL
        {select(json.place)}, {json.parts},
            {json.entries.format(json.field("s.value", "predictions", "text"))} e"""
