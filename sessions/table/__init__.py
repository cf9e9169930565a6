"""The screen on which a game is logged and followed."""
