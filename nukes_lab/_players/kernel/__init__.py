"""Compiled value nets."""
