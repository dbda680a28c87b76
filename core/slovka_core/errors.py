"""The errors that a user can do something about."""


class SlovkaError(Exception):
    """Nothing could be done. The message names the cause and the cure."""


class UnavailableError(SlovkaError):
    """The database or the broker does not answer; trying later may work."""
