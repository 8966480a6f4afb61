"""Signing in and up, one-time links, the account page and the admin's page."""
