"""The admin's pages for game sessions. Importing them registers them."""

from sessions.admin.pages import SessionAdmin, sessions_panel

__all__ = ["SessionAdmin", "sessions_panel"]
