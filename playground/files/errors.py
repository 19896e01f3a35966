"""The one error that reading and writing raise."""


class FileError(Exception):
    """A file cannot be used. The message is plain text for the user, and names the cause."""
