"""The answers: what the map decides, what the games show, and the odds of a battle."""
