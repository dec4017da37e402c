"""Layouts to and from text."""
