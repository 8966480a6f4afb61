"""The game, in the standard library alone: no Django, no real clock, no global random.

A rule takes frozen state and a `Scene` (the dice, and the story so far) and returns new state.
"""
