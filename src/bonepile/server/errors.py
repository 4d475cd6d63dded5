"""The error that whoever runs the server is shown."""

from bonepile.errors import BonepileError


class ServerError(BonepileError):
    """A port, folder or database that the server cannot use."""

    code = "cannot-serve"
