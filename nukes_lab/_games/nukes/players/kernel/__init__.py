"""Compiled players, and the loop that lets them play."""
