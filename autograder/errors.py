"""The one exception that users see."""


class KitError(Exception):
    """A job cannot be done. The message names the cause and the mend, and is shown as it is."""
