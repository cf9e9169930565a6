"""What travels between a server and a pocket table: a packed campaign one way, and a night's log the other.

Both sides run this package, so it uses no model or setting. The two may be of different releases: add only keys that
have a default, and ignore keys that are unknown.
"""
