"""Starting and resuming runs, pinned to one model, parser and version of the code."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import slovka_core
import slovka_models
from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run
from slovka_core.settings import Settings
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.models.bundles import store_model
from slovka_db.runs.chunks import Ticket
from slovka_db.runs.lifecycle import RunSpec, create_run, get_run, resume_run
from slovka_models.bundle import Bundle
from slovka_models.parser import parser_hash
from slovka_models.solvers import grading_solvers

_SMALLEST_CHUNK = 50
_CHUNKS_OF_A_SMALL_BANK = 16


def pin(
    database: Database,
    settings: Settings,
    bundle: Bundle,
    solvers: Sequence[str] | None = None,
    use_cache: bool = True,
) -> RunSpec:
    """Stores the model where every worker finds it."""
    spec = RunSpec(
        model=bundle.hash,
        parser=parser_hash(settings.udpipe_model),
        code=code_hash(),
        solvers=grading_solvers(solvers, bundle.manifest.solvers),
        suspect_threshold=settings.suspect_threshold,
        use_cache=use_cache,
    )
    store_model(database, bundle.hash, bundle.to_zip)
    return spec


def start_run(
    database: Database, settings: Settings, version: BankVersion, spec: RunSpec, queued: bool
) -> Run:
    """Workers find a queued run by themselves. An embedded one needs `grade_embedded`."""
    return create_run(database, version, spec, chunk_size(settings, version), queued)


def chunk_size(settings: Settings, version: BankVersion) -> int:
    spread = max(version.total // _CHUNKS_OF_A_SMALL_BANK, _SMALLEST_CHUNK)
    return min(settings.chunk_size, spread)


def restart_run(database: Database, settings: Settings, run_id: int, queued: bool) -> Run:
    run = get_run(database, run_id)
    if not queued and run.parser != (own := parser_hash(settings.udpipe_model)):
        raise SlovkaError(other_parser_notice(run, own))
    return resume_run(database, run_id, queued)


def other_parser_notice(run: Run, own_parser: str) -> str:
    return (
        f"Run {run.id} needs the parser {run.parser[:12]}, and was refused by a worker with the "
        f"parser {own_parser[:12]}. Give both the same SLOVKA_UDPIPE_MODEL."
    )


@cache
def code_hash() -> str:
    """Of the code and word lists that read, solve and judge: no version number to forget."""
    content = hashlib.sha256()
    for package in (slovka_core, slovka_models):
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*")):
            parts = path.relative_to(root).parts
            # The model and the parser in `data` have hashes of their own.
            if path.is_file() and parts[0] != "data" and "__pycache__" not in parts:
                content.update(path.read_bytes())
    return content.hexdigest()


def time_limit(ticket: Ticket, settings: Settings) -> float:
    """For one stage. Small chunks get less, so that a hanging problem is cornered quickly."""
    return settings.stage_seconds * max(ticket.size / 500, 1 / 6)
