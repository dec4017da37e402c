"""The designer's widgets. They show and ask; the packages below them decide."""
