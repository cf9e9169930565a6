"""What the API keeps of its own. Write to it through api.services."""

from django.db import models
from knox.models import AbstractAuthToken

from engine.names import MAX_NAME


class Token(AbstractAuthToken):  # type: ignore[misc]  # knox has no types
    """A program's key to an account. Only its hash is stored."""

    name = models.CharField(max_length=MAX_NAME)

    def __str__(self) -> str:
        return self.name
