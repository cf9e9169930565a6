"""Past sessions, to find and to reread."""
