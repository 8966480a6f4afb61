"""Dice from several people in one action. No other rule knows of it."""
