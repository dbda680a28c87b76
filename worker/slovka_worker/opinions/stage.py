"""The second opinion on one row. Embedded and queued runs call the same function."""

from slovka_core.grading.packing import unpack_solved
from slovka_core.grading.results import Run
from slovka_core.messages import Message
from slovka_core.opinions.prompt import Prompt, prompt_for
from slovka_core.opinions.replies import Reply, read_reply
from slovka_core.opinions.weighing import judge_with_opinions
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.opinions.account import account_of
from slovka_db.opinions.leases import RowTicket
from slovka_db.opinions.recording import record_missing, record_opinion, record_spending, start_row
from slovka_db.opinions.replies import store_reply, stored_reply
from slovka_models.pipeline.routing import parts_of
from slovka_worker.opinions.connecting import connect

# After so many failures in a row, the run's other rows get only the replies that are stored.
_PATIENCE = 5
_STALE = "dropped: the row was finished, cancelled or handed out again"


class OpinionStage:
    """Threads may share one."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._max_tokens = settings.llm_max_tokens
        self._client = connect(settings)

    def consult(self, ticket: RowTicket) -> str:
        """Says what came of it, without a word of the exercise or the reply."""
        if (row := start_row(self._database, ticket)) is None:
            return _STALE
        run, exercise, solved = row
        parts = parts_of(exercise.text)
        reply = self._reply(run, prompt_for(exercise.text, parts))
        if not isinstance(reply, Reply):
            record_missing(self._database, ticket, reply)
            return "missing"
        outcome = judge_with_opinions(
            exercise, unpack_solved(solved, parts), read_reply(reply, parts), run.suspect_threshold
        )
        return outcome.verdict.value if record_opinion(self._database, ticket, outcome) else _STALE

    def _reply(self, run: Run, prompt: Prompt) -> Reply | Message | None:
        """Or why the request failed; or None if none was made."""
        account = account_of(run)
        identity = prompt.identity(account.model)
        stored = stored_reply(self._database, identity)
        # One that was cut off is worth asking for again only with more room.
        if stored and (stored.cut_off_at is None or stored.cut_off_at >= self._max_tokens):
            return stored
        if account.failures >= _PATIENCE:
            return None
        reply, spent = self._client.ask(account.model, prompt)
        if not isinstance(reply, Reply):
            record_spending(self._database, run.id, spent, _PATIENCE if reply.is_final else 1)
            return reply.cause
        store_reply(self._database, identity, reply)
        record_spending(self._database, run.id, spent, failures=0)
        return reply
