"""Printouts for the table."""
