"""Sending each campaign's outbox to its webhook."""
