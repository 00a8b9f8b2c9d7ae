"""How a command fails."""


class CommandError(Exception):
    """The command cannot go on. The message is one line for the operator, with no traceback."""


class DatabaseError(CommandError):
    """The database cannot be used."""
