"""The clock, and what its hours bring."""
