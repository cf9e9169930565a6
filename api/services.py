"""Every write to the API's own records."""

from django.core.exceptions import PermissionDenied

from api.models import Token
from campaign.models import User
from engine.names import clean_name


def create_token(actor: User, name: str) -> tuple[Token, str]:
    """A token for the actor's own account, and its secret, which cannot be had again."""
    token, secret = Token.objects.create(actor, name=clean_name(name))
    return token, secret


def revoke_token(actor: User, token: Token) -> None:
    if token.user_id != actor.pk and not actor.is_staff:
        raise PermissionDenied("Only its holder or staff may revoke a token.")
    token.delete()
