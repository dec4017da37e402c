"""Making boards and set-ups better."""
