"""The journal: writing entries, reading them as each viewer may, and undoing them."""
