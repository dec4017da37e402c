"""The rules of each edition."""
