class JobError(Exception):
    """Something for the user to change. The text says what."""
