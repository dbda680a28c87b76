"""Says which server and model a run will ask, and refuses at once what could not work."""

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import SecondOpinion
from slovka_core.messages import message
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.runs.workers import live_workers
from slovka_worker.opinions.connecting import require_client


def pin_opinion(
    database: Database, settings: Settings, limit: int | None, queued: bool
) -> SecondOpinion:
    if not (settings.llm_url and settings.llm_model):
        raise SlovkaError(message("opinions.not_set"))
    if not queued:
        require_client()
    elif (urls := {w.llm_url for w in live_workers(database)}) and settings.llm_url not in urls:
        raise SlovkaError(message("opinions.no_worker", server=settings.llm_url))
    return SecondOpinion(settings.llm_url, settings.llm_model, limit)


def pin_opinion_again(
    database: Database, settings: Settings, old: SecondOpinion, queued: bool
) -> SecondOpinion:
    """The server may have moved. The model stays, so that no run mixes the opinions of two."""
    new = pin_opinion(database, settings, old.limit, queued)
    if new.model != old.model:
        raise SlovkaError(message("opinions.other_model", model=old.model))
    return new
