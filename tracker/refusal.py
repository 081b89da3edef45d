"""The one error that users are meant to see."""


class Refusal(Exception):
    """Input that cannot be carried out. The message names the cause, and nothing has changed."""
