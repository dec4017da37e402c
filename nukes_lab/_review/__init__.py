"""Judging positions: a position's chances, a game's mistakes, and a set-up's first turns."""
