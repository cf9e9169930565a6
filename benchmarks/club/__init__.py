"""A server that hosts a whole club: many tables at once, with everyone at each of them listening."""
