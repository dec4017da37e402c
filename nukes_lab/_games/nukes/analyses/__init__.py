"""Reach, exposure and what else is measured on hexes."""
