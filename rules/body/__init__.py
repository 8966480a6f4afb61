"""What hurts and heals a character: injury, food, drink, rest, hospital, weather and water."""
