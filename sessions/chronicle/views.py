from sessions.pages.moves import log as markdown
from sessions.pages.moves import moves as chronicle
from sessions.pages.moves import moves as replay

__all__ = ["chronicle", "markdown", "replay"]
