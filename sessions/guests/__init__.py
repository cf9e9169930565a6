"""Guests: people who hold a seat, or the Marshal's chair, by a link and with no account."""
