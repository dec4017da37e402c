"""The standard edition: a compiled kernel with an immutable Game in front of it."""
