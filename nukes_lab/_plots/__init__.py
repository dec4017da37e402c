"""Pictures of boards and analyses."""
