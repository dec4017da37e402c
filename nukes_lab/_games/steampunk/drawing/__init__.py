"""Boards and battles as marks."""
