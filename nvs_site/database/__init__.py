"""The two databases: their backends, locks, id counters and migrations."""
