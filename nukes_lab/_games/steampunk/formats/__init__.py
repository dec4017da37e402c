"""Scenario files, and the army files of the game's authors."""
