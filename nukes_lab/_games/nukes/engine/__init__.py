"""Rules and positions, as Python sees them in either edition."""
