"""Filling the scratch site, through the same operations as real play."""
