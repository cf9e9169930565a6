"""Who may write to a player's ledger. Adjusting a sheet is for owners alone: see campaign.access."""

from django.core.exceptions import PermissionDenied

from campaign.access import is_member, is_owner
from campaign.models import Player, User


def speaks_for(user: User, player: Player) -> bool:
    """The player themselves, or an owner: who may rename and retire."""
    return Player.objects.filter(pk=player.pk, user=user).exists() or is_owner(user, player.campaign_id)


def keeps_sheet_of(user: User, player: Player) -> bool:
    """Those, and any member who is the logger of a session where the player sat: who may create and advance."""
    if speaks_for(user, player):
        return True
    logged = Player.objects.filter(pk=player.pk, seats__session__logger=user)
    return is_member(user, player.campaign_id) and logged.exists()


def require_speaks_for(user: User, player: Player) -> None:
    if not speaks_for(user, player):
        raise PermissionDenied("Only the character's player or an owner of the campaign may do that.")


def require_keeps_sheet_of(user: User, player: Player) -> None:
    if not keeps_sheet_of(user, player):
        raise PermissionDenied("Only the player, the logger of one of their sessions or an owner may do that.")
