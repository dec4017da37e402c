"""A board in every form that it can leave in."""
