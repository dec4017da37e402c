"""What can be asked of a scenario: who is favoured, what units are worth, and exact odds."""
