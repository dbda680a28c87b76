"""Starting and resuming runs, pinned to one model, parser and version of the code."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run, RunState
from slovka_core.grading.verdicts import Verdict
from slovka_core.settings import Settings
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.models.bundles import store_model
from slovka_db.runs.lifecycle import RunSpec, create_run, get_run, replace_run, resume_run, tally
from slovka_db.runs.workers import Crew, live_workers, workers_for
from slovka_models.bundle import Bundle
from slovka_models.parser import parser_hash
from slovka_models.solvers import grading_solvers
from slovka_worker.code_identity import code_hash
from slovka_worker.models import OutdatedModelError, load_model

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
    return create_run(database, version, spec, chunk_size(settings, version.total), queued)


def chunk_size(settings: Settings, problems: int) -> int:
    spread = max(problems // _CHUNKS_OF_A_SMALL_BANK, _SMALLEST_CHUNK)
    return min(settings.chunk_size, spread)


def restart_run(database: Database, settings: Settings, run_id: int, queued: bool) -> Run:
    """Continues the run. If the code that began it is gone, a new run takes its place."""
    run = get_run(database, run_id)
    opinion = run.second_opinion
    is_whole = run.state is RunState.DONE and not (opinion and opinion.missing)
    if is_whole and Verdict.FAILED not in tally(database, run_id).verdicts:
        return run
    if opinion:
        from slovka_worker.opinions.pinning import pin_opinion_again

        opinion = pin_opinion_again(database, settings, opinion, queued)
    has_workers = queued and any(w.code == run.code for w in workers_for(database, run_id))
    if run.code != code_hash() and not has_workers:
        spec = replace(_pin_anew(database, settings, run), second_opinion=opinion)
        return replace_run(database, run, spec, chunk_size(settings, run.total), queued)
    if not queued and run.parser != (own := parser_hash(settings.udpipe_model)):
        raise SlovkaError(mismatch_notice(run, code_hash(), own))
    return resume_run(database, run_id, queued, opinion.server if opinion else None)


def _pin_anew(database: Database, settings: Settings, run: Run) -> RunSpec:
    try:
        bundle = load_model(database, run.model)
    except OutdatedModelError as error:
        raise SlovkaError(
            f"Run {run.id} was started by another release of Slovka, with a model that this one "
            f"cannot use. Grade its bank anew: slovka grade {shlex.quote(run.source)}"
        ) from error
    spec = pin(database, settings, bundle, run.solvers, run.use_cache)
    return replace(spec, suspect_threshold=run.suspect_threshold)


def mismatch_notice(run: Run, code: str | None, parser: str) -> str:
    """Why a process with this code and parser cannot grade the run."""
    if code != run.code:
        return (
            f"Run {run.id} was started by another release of Slovka (code {run.code[:12]}) than "
            "the one that would grade it. Install one release for workers and commands alike, "
            "and restart the workers."
        )
    return (
        f"Run {run.id} needs the parser {run.parser[:12]}, and was refused by a worker with the "
        f"parser {parser[:12]}. Give both the same SLOVKA_UDPIPE_MODEL."
    )


def why_waiting(database: Database, run: Run) -> str | None:
    """None unless the run is queued and no worker is at it."""
    if not (run.state is RunState.RUNNING and run.is_queued):
        return None
    if able := workers_for(database, run.id):
        notice = able[0].notice if all(worker.notice for worker in able) else None
        return notice and f"The workers are waiting: {notice}"
    if others := live_workers(database):
        notice = mismatch_notice(run, others[0].code, others[0].parser)
        return f"{notice} Then `slovka resume {run.id}` continues."
    return "No worker is alive, so the run is waiting. Start one: `slovka worker` or `slovka up`."


def own_crew(settings: Settings) -> Crew:
    return Crew(code_hash(), parser_hash(settings.udpipe_model))
