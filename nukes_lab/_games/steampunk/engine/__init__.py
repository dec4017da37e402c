"""Positions, notation and the immutable game, in front of the compiled rules."""
