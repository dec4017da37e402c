"""Steampunk Fantasy."""
