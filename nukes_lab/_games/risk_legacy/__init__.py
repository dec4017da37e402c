"""Risk Legacy: maps, starts, factions and whole campaigns."""
