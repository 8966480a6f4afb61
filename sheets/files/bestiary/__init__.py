"""Creatures as pasted stat blocks and as a spreadsheet."""
