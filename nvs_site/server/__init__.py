"""The process that serves: how it starts, and what it clears away while it runs."""
