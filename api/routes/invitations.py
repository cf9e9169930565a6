"""Routes for invitations to join a campaign, and for the share link to watch it."""

import datetime
from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from pydantic import StrictInt
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, as_owner, declare, respond, respond_once
from api.http.lookups import campaigns_for, find_campaign, find_player
from api.http.pagination import page_of
from api.http.parsing import body_of
from api.http.scope import require_unlimited, require_unlimited_owner, require_writing
from api.http.shapes import Answer, Body, Page
from api.routes.campaigns import CampaignAnswer, show_campaigns
from campaign import sharing
from campaign.accounts import invitations
from campaign.accounts.removals import require_newer_link
from campaign.models import Invitation, ShareLink
from campaign.pages.links import public_url


class NewInvitation(Body):
    """An invitation for a `player` works once, and any other works until it expires. `days` is from 1 to 30."""

    player: UUID | None = None
    days: StrictInt = 7


class Joining(Body):
    """Join as one of the invitation's `players`, under a new `name`, or with neither."""

    player: UUID | None = None
    name: str | None = None


class InvitationAnswer(Answer):
    """An invitation. To accept it, a person opens `url`, or an app posts to `join/{code}/`."""

    id: UUID
    player: UUID | None
    code: str
    url: str
    expires_at: datetime.datetime


class ClaimablePlayer(Answer):
    id: UUID
    name: str


class WelcomeAnswer(Answer):
    campaign: str
    players: list[ClaimablePlayer]
    expires_at: datetime.datetime


class ShareLinkAnswer(Answer):
    code: str
    url: str


class Invitations(Endpoint):
    @declare("List open invitations", answer=Page[InvitationAnswer], secret=True)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """For an owner, with a token that is not limited, since an invitation lets its holder join."""
        campaign = find_campaign(request, campaign_id)
        require_unlimited_owner(request, campaign.pk)
        found = invitations.open_invitations().filter(campaign=campaign)
        return respond(page_of(request, found, ("-created_at", "id"), lambda page: (_show(request, it) for it in page)))

    @declare("Invite", body=NewInvitation, answer=InvitationAnswer, status=HTTPStatus.CREATED, example={"days": 7})
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign, body = find_campaign(request, campaign_id), body_of(request, NewInvitation)
        require_unlimited(request)

        def invite() -> InvitationAnswer:
            player = find_player(campaign, body.player) if body.player else None
            return _show(request, invitations.invite(caller(request), campaign, player=player, days=body.days))

        return as_owner(request, campaign.pk, invite, status=HTTPStatus.CREATED)


class OneInvitation(Endpoint):
    @declare("Revoke an invitation", status=HTTPStatus.NO_CONTENT)
    def delete(self, request: Request, invitation_id: UUID) -> HttpResponse:
        """Whoever has already joined with it stays a member."""
        invitation = get_object_or_404(Invitation, pk=invitation_id, campaign__in=campaigns_for(request))
        invitations.revoke(caller(request), invitation)
        return HttpResponse(status=HTTPStatus.NO_CONTENT)


class Join(Endpoint):
    @declare("Read an invitation", answer=WelcomeAnswer, secret=True)
    def get(self, request: Request, code: str) -> HttpResponse:
        """Names the campaign, and the players whom the caller may join as."""
        require_unlimited(request)
        invitation = get_object_or_404(invitations.open_invitations(), token=code)
        require_newer_link(caller(request), invitation.campaign_id, invitation.created_at)
        players = invitations.claimable_players(invitation)
        return respond(WelcomeAnswer.from_object(invitation, campaign=invitation.campaign.name, players=players))

    @declare("Accept an invitation", body=Joining, answer=CampaignAnswer, example={"name": "Cy"})
    def post(self, request: Request, code: str) -> HttpResponse:
        """A token that is read-only or confined to one campaign is refused."""
        # Closed invitations are found too, since accepting may close one and the request may then be repeated.
        invitation, body = get_object_or_404(Invitation, token=code), body_of(request, Joining)
        campaign = invitation.campaign

        def accept() -> CampaignAnswer:
            player = find_player(campaign, body.player) if body.player else None
            invitations.accept(caller(request), invitation, player=player, name=body.name)
            return show_campaigns([campaign])[0]

        return respond_once(request, campaign.pk, accept)


class CampaignShareLink(Endpoint):
    @declare("Read the share link", answer=ShareLinkAnswer, secret=True)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """For those who may make the link, since whoever sees it can pass it on. Answers 404 if there is no link."""
        link = sharing.share_link_of(caller(request), find_campaign(request, campaign_id))
        require_writing(request)
        if link is None:
            raise Http404
        return respond(_show_link(request, link))

    @declare("Share the table", answer=ShareLinkAnswer)
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """For an owner, or the logger or Marshal of a running session. A link that is already live is kept."""
        user, campaign = caller(request), find_campaign(request, campaign_id)
        body_of(request, Body)
        return respond_once(
            request,
            campaign.pk,
            lambda: _show_link(request, sharing.share(user, campaign)),
            roles=lambda: {"shares"} if sharing.may_share(user, campaign) else set(),
        )

    @declare("Revoke the share link", status=HTTPStatus.NO_CONTENT)
    def delete(self, request: Request, campaign_id: UUID) -> HttpResponse:
        sharing.revoke_share_link(caller(request), find_campaign(request, campaign_id))
        return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _show(request: Request, invitation: Invitation) -> InvitationAnswer:
    url = public_url(request, invitation.get_absolute_url())
    return InvitationAnswer.from_object(invitation, player=invitation.player_id, code=invitation.token, url=url)


def _show_link(request: Request, link: ShareLink) -> ShareLinkAnswer:
    return ShareLinkAnswer(code=link.token, url=public_url(request, reverse("watch", args=[link.token])))
