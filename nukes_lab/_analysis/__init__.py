"""Layouts and results in, tables and small result objects out."""
