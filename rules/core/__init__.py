"""State, dice, the scene, ranges and words: what every rule is made of."""
