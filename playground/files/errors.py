"""The errors whose messages are for the user."""


class FileError(Exception):
    """A file cannot be used. The message is plain text for the user, and names the cause."""


class UsageError(ValueError):
    """The options cannot be used. The message names the cause."""
