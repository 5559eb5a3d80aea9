"""The one error that is the user's to fix."""


class InputError(ValueError):
    """Bad rules, settings or files. The message names the cause and is shown as it is."""
