"""Nukes, the hex game by Moddable Games, in its standard and classic editions."""
