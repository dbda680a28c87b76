"""What a reader has to tell, short however large the file is. The wording is in `files.toml`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

from slovka_core.errors import SlovkaError
from slovka_core.messages import Message, message, verbatim

_EXAMPLES = 5
_NAMES = 12
_NAME_LENGTH = 40


@dataclass(slots=True)
class Occurrences:
    """Counts things of one kind, and remembers the first few."""

    count: int = 0
    examples: list[Message | str] = field(default_factory=list)

    def add(self, example: Message | str) -> None:
        self.count += 1
        if self.count <= _EXAMPLES:
            self.examples.append(example)

    def add_row(self, number: int) -> None:
        self.add(message("files.row", row=number))

    def note(self, subject: Message) -> list[Message]:
        """One note, or none if nothing was counted."""
        if not self.count:
            return []
        shown = [*self.examples, "…"] if self.count > _EXAMPLES else self.examples
        examples = reduce(lambda a, b: message("files.and_next", first=a, rest=b), shown)
        return [message("files.counted", subject=subject, count=self.count, examples=examples)]


def refusal(name: str, /, **values: str | int | Message) -> SlovkaError:
    return SlovkaError(message(f"files.{name}", **values))


def cause_of(error: SlovkaError) -> Message:
    cause = error.args[0]
    return cause if isinstance(cause, Message) else verbatim(cause)


def quoted(names: Sequence[str]) -> str:
    short = (
        name if len(name) <= _NAME_LENGTH else name[:_NAME_LENGTH] + "…" for name in names[:_NAMES]
    )
    return ", ".join(map(repr, short)) + (", …" if len(names) > _NAMES else "")
