"""The scenario editor, and battles in the viewer."""
