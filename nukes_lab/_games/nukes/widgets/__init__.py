"""The designer's widgets for boards."""
