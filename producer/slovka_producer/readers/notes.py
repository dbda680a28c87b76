"""Wording for what a reader has to tell, short however large the file is."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_EXAMPLES = 5
_NAMES = 12
_NAME_LENGTH = 40


@dataclass(slots=True)
class Tally:
    """Counts things of one kind, and remembers the first few."""

    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, example: str) -> None:
        self.count += 1
        if self.count <= _EXAMPLES:
            self.examples.append(example)

    def note(self, subject: str) -> list[str]:
        """One note, or none if nothing was counted."""
        examples = ", ".join(self.examples) + (", …" if self.count > _EXAMPLES else "")
        return [f"{subject}: {self.count} ({examples})."] if self.count else []


def quoted(names: Sequence[str]) -> str:
    short = (
        name if len(name) <= _NAME_LENGTH else name[:_NAME_LENGTH] + "…" for name in names[:_NAMES]
    )
    return ", ".join(map(repr, short)) + (", …" if len(names) > _NAMES else "")
