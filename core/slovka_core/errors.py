"""The errors that a user can do something about."""

from slovka_core.messages import Language, Message


class SlovkaError(Exception):
    """Nothing could be done. The message names the cause and the cure."""

    def say(self, language: Language) -> str:
        """One that was raised with a `Message` can speak Czech."""
        cause = self.args[0]
        return cause.say(language) if isinstance(cause, Message) else str(self)


class UnavailableError(SlovkaError):
    """The database or the broker does not answer; trying later may work."""


class UnreadableError(ValueError):
    """A key, an answer or an expression cannot be read."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason
