"""Hexes, layouts and the rules for building a board."""
