"""What a chunk's stages pass to each other, kept in one Redis hash.

Messages then carry only ids: the parses travel once instead of once a solver, and no problem's
text reaches Flower or a log. A stash that is missing means that its ticket is stale.
"""

from collections.abc import Sequence
from typing import cast

import msgspec
from redis import Redis

from slovka_core.grading.packing import pack_predictions, unpack_predictions
from slovka_core.grading.predictions import EXACT, Prediction
from slovka_core.grading.results import Run
from slovka_db.runs.chunks import Ticket
from slovka_models.document import pack_documents, unpack_documents
from slovka_worker.stages.batch import Slot
from slovka_worker.stages.chunk import Parsed

# Only the stash of a chunk that died lives this long.
LIFETIME_SECONDS = 900
_read_slots = msgspec.msgpack.Decoder(list[Slot]).decode


class Stash:
    def __init__(self, redis: Redis, ticket: Ticket) -> None:
        self._redis = redis
        self._key = f"slovka:chunk:{ticket.token}"

    def put_parsed(self, parsed: Parsed) -> None:
        self._put(
            run=msgspec.msgpack.encode(parsed.run),
            slots=msgspec.msgpack.encode(parsed.slots),
            documents=pack_documents(parsed.documents),
        )

    def parsed_for(self, solver: str) -> Parsed | None:
        """With only what that solver reads: the exact one the parts, and the others the parses."""
        if (fields := self._get("run", "slots" if solver == EXACT else "documents")) is None:
            return None
        run = msgspec.msgpack.decode(fields[0], type=Run)
        if solver == EXACT:
            return Parsed(run, _read_slots(fields[1]), [])
        return Parsed(run, [], unpack_documents(fields[1]))

    def put_predictions(self, solver: str, predictions: Sequence[Prediction]) -> None:
        self._put(**{f"by {solver}": pack_predictions(predictions)})

    def predictions(self) -> tuple[Run, list[Slot], dict[str, list[Prediction]]] | None:
        """None unless every solver of the run has delivered."""
        if (fields := self._get("run", "slots")) is None:
            return None
        run = msgspec.msgpack.decode(fields[0], type=Run)
        if (packed := self._get(*(f"by {solver}" for solver in run.solvers))) is None:
            return None
        predicted = dict(zip(run.solvers, map(unpack_predictions, packed), strict=True))
        return run, _read_slots(fields[1]), predicted

    def discard(self) -> None:
        self._redis.delete(self._key)

    def _put(self, **fields: bytes) -> None:
        with self._redis.pipeline() as pipeline:
            for name, content in fields.items():
                pipeline.hset(self._key, name, content)
            pipeline.expire(self._key, LIFETIME_SECONDS)
            pipeline.execute()

    def _get(self, *names: str) -> list[bytes] | None:
        fields = self._redis.hmget(self._key, list(names))
        return None if None in fields else cast("list[bytes]", fields)
