"""The files that hold a board."""
