from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "game_sessions"  # Django's session framework has the label "sessions".
    verbose_name = "Game sessions"

    def ready(self) -> None:
        from sessions import flags  # noqa: F401  It listens to the ledger.
