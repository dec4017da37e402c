"""Players that suit any game, and value nets."""
