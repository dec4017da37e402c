"""The games of OpenSpiel, by their game strings."""
