"""The Django project: settings, URLs, the server and the `fronteira` command."""

__version__ = "1.0.0"
