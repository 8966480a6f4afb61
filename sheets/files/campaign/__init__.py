"""A whole campaign as one JSON document, which is written and read a piece at a time."""
