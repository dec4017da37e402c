"""The classic rules, compiled."""
