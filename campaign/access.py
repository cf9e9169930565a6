"""Who may do what in a campaign. Staff count as owners of every one."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaign.models import Campaign, Membership, User


def campaigns_of(user: User) -> QuerySet[Campaign]:
    """The campaigns that this user may know to exist."""
    return Campaign.objects.all() if user.is_staff else Campaign.objects.filter(memberships__user=user)


def is_member(user: User, campaign: Campaign | UUID) -> bool:
    return user.is_staff or Membership.objects.filter(campaign=campaign, user=user).exists()


def is_owner(user: User, campaign: Campaign | UUID) -> bool:
    return user.is_staff or Membership.objects.filter(campaign=campaign, user=user, is_owner=True).exists()


def require_account(user: User) -> None:
    if user.is_guest:
        raise PermissionDenied("A guest link opens one table and nothing else. That takes an account.")


def require_member(user: User, campaign: Campaign | UUID) -> None:
    if not is_member(user, campaign):
        raise PermissionDenied("Only a member of the campaign may do that.")


def require_owner(user: User, campaign: Campaign | UUID) -> None:
    if not is_owner(user, campaign):
        raise PermissionDenied("Only an owner of the campaign may do that.")
