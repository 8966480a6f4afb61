"""The list of what can be done. Pages and the API both read it."""
