"""Compiled code that all editions share."""
