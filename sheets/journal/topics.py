"""What the journal can be filtered by."""

TOPICS = {
    "story": "Story",
    "health": "Injury and recovery",
    "food": "Food and drink",
    "world": "Time, weather and water",
    "fight": "Fights",
    "goods": "Money and gear",
    "sheet": "Tests, effects and corrections",
    "party": "The party and the table",
}
