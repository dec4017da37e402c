"""The balance report as a page."""
