"""The map editor, and the map in the viewer."""
