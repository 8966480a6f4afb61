"""Exact chances and forecasts, found by running the other rules."""
