"""The journal: writing entries, and reading them as each viewer may."""
