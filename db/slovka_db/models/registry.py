"""The models' names, and which model is active."""

from typing import NamedTuple

import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.schema import model_names, promotions


class NamedModel(NamedTuple):
    name: str
    model: str
    manifest: str  # JSON
    added_at: float


class Promotion(NamedTuple):
    id: int
    model: str | None  # None for the bundled model
    job: int | None  # the nightly job that made it
    promoted_at: float
    rolled_back_at: float | None


class Registry(NamedTuple):
    """Both lists have the oldest first."""

    models: list[NamedModel]
    promotions: list[Promotion]

    @property
    def _standing(self) -> Promotion | None:
        return next((p for p in reversed(self.promotions) if p.rolled_back_at is None), None)

    @property
    def promotion(self) -> int | None:
        """The id of the promotion in force."""
        return self._standing.id if self._standing else None

    @property
    def active(self) -> str | None:
        """None for the bundled model."""
        return self._standing.model if self._standing else None

    @property
    def candidate(self) -> str | None:
        """The model added last, until somebody has decided on it by promoting it."""
        newest = self.models[-1].model if self.models else None
        return newest if newest and not self.was_promoted(newest) else None

    def was_promoted(self, model_hash: str) -> bool:
        return any(promotion.model == model_hash for promotion in self.promotions)

    def name_of(self, model_hash: str) -> str | None:
        return next((named.name for named in self.models if named.model == model_hash), None)

    def hash_of(self, name: str) -> str | None:
        return next((named.model for named in self.models if named.name == name), None)


def read_registry(database: Database) -> Registry:
    with database.read() as connection:
        return select_registry(connection)


def select_registry(connection: sa.Connection) -> Registry:
    names = sa.select(*model_names.c[NamedModel._fields]).order_by(model_names.c.id)
    history = sa.select(*promotions.c[Promotion._fields]).order_by(promotions.c.id)
    return Registry(
        [NamedModel(*row) for row in connection.execute(names)],
        [Promotion(*row) for row in connection.execute(history)],
    )


def name_model(database: Database, name: str, model_hash: str, manifest: str) -> None:
    """A name never moves to another model, so what a report says stays true."""
    with database.exclusive() as connection:
        registry = select_registry(connection)
        if (known_as := registry.name_of(model_hash)) == name:
            return
        if known_as:
            raise SlovkaError(f"This very model was already added, as {known_as}. Use that name.")
        if registry.hash_of(name):
            raise SlovkaError(f"Another model is already named {name}. Choose a new --name.")
        row = {"name": name, "model": model_hash, "manifest": manifest, "added_at": NOW}
        connection.execute(sa.insert(model_names).values(row))


def unname_model(database: Database, name: str) -> None:
    with database.exclusive() as connection:
        registry = select_registry(connection)
        if (model_hash := registry.hash_of(name)) is None:
            raise SlovkaError(f"There is no model named {name!r}. See `slovka models list`.")
        if registry.was_promoted(model_hash):
            raise SlovkaError(
                f"{name} has been promoted, so the history keeps it. "
                "`slovka models rollback` takes a model out of use."
            )
        connection.execute(sa.delete(model_names).where(model_names.c.name == name))


def promote_model(database: Database, model_hash: str | None) -> bool:
    """False if it is active already."""
    with database.exclusive() as connection:
        is_change = select_registry(connection).active != model_hash
        if is_change:
            insert_promotion(connection, model_hash, job=None)
        return is_change


def insert_promotion(connection: sa.Connection, model_hash: str | None, job: int | None) -> None:
    connection.execute(sa.insert(promotions).values(model=model_hash, job=job, promoted_at=NOW))


def roll_back(database: Database) -> None:
    with database.exclusive() as connection:
        if (standing := select_registry(connection).promotion) is None:
            raise SlovkaError(
                "There is no promotion to roll back: the bundled model is active. "
                "`slovka models promote` activates another."
            )
        undone = sa.update(promotions).where(promotions.c.id == standing)
        connection.execute(undone.values(rolled_back_at=NOW))
