"""Game sessions: storing moves, the table, history and standings."""
