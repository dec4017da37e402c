"""The catalogues and army lists of the game's authors, which follow their rules of 2026."""
