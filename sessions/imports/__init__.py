"""Bringing past nights in: by hand, from logs, or from a spreadsheet of results."""
