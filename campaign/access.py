"""Who is a member or an owner of a campaign. Staff count as owners of every campaign, and guests belong to none."""

from enum import IntEnum
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from campaign.models import Campaign, Membership, Player, User


class Rank(IntEnum):
    """A user's rank in a campaign. OUTSIDER is the only falsy value."""

    OUTSIDER = 0
    MEMBER = 1
    OWNER = 2


def rank_from(user: User, membership_is_owner: bool | None) -> Rank:
    """Return the user's rank without a query, given their membership's `is_owner`, or None if they have none."""
    if user.is_staff or membership_is_owner:
        return Rank.OWNER
    return Rank.OUTSIDER if membership_is_owner is None else Rank.MEMBER


def membership_is_owner(user: User) -> Subquery:
    """Return a subquery for the user's `is_owner` in each row's campaign, to be passed to `rank_from`."""
    return Subquery(Membership.objects.filter(campaign=OuterRef("campaign"), user=user).values("is_owner"))


def rank_of(user: User, campaign: Campaign | UUID) -> Rank:
    """Look up the user's rank. Staff need no query."""
    if rank := rank_from(user, None):
        return rank
    membership = Membership.objects.filter(campaign=campaign, user=user).values_list("is_owner", flat=True)
    return rank_from(user, membership.first())


def is_member(user: User, campaign: Campaign | UUID) -> bool:
    return rank_of(user, campaign) >= Rank.MEMBER


def is_owner(user: User, campaign: Campaign | UUID) -> bool:
    return rank_of(user, campaign) is Rank.OWNER


def campaigns_of(user: User) -> QuerySet[Campaign]:
    """Return the campaigns in which the user counts as a member."""
    return Campaign.objects.filter(has_member(user))


def has_member(user: User) -> Q:
    """Return the condition for a campaign in which the user counts as a member."""
    return Q() if user.is_staff else Q(memberships__user=user.pk)


def require_account(user: User) -> None:
    """Raise PermissionDenied for a guest."""
    if user.is_guest:
        raise PermissionDenied(_("A guest link opens one table and nothing else. That takes an account."))


def require_member(user: User, campaign: Campaign | UUID) -> None:
    if not is_member(user, campaign):
        raise PermissionDenied(_("Only a member of the campaign may do that."))


def require_owner(user: User, campaign: Campaign | UUID) -> None:
    if not is_owner(user, campaign):
        raise PermissionDenied(_("Only an owner of the campaign may do that."))


def require_may_rename(user: User, player: Player) -> None:
    """Let an owner rename any player, and a member their own."""
    if player.user_id != user.pk:
        require_owner(user, player.campaign_id)


def require_may_remove(user: User, campaign: Campaign, member: User) -> None:
    """Let an owner remove any member, and a member leave."""
    (require_member if user == member else require_owner)(user, campaign)
