"""A whole club at play at once."""
