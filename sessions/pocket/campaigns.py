"""Every write to a campaign in the pocket: take it in, and carry on one of its games."""

from typing import NamedTuple
from uuid import UUID

from pydantic import ValidationError

from engine.core.ruleset import Ruleset
from engine.log import Headers, read_log
from sessions.packing.campaign import CampaignLink, PackedCampaign, PackedGame
from sessions.packing.links import damaged, unsqueezed
from sessions.pocket import nights
from sessions.pocket.records import Night, SavedCampaign
from sessions.pocket.store import Store


class Offered(NamedTuple):
    """A game that is running on the server, and that the pocket does not have as it stands there."""

    headers: Headers
    game: PackedGame


def take_link(store: Store, fragment: str) -> None:
    """Take in the campaign that a link holds, with its code if this phone is not paired with that server."""
    try:
        link = CampaignLink.model_validate_json(unsqueezed(fragment))
    except ValidationError:
        raise damaged() from None
    known = store.find(SavedCampaign, link.campaign.id)
    if known is None or known.campaign.packed_at <= link.campaign.packed_at:
        # A token goes only to the server that gave it.
        token = known.token if known and known.server == link.server else ""
        take_campaign(store, SavedCampaign(campaign=link.campaign, server=link.server, token=token, code=link.code))


def take_campaign(store: Store, saved: SavedCampaign) -> None:
    """Store a campaign as it has just been packed. Its legends count the nights that have arrived."""
    campaign = saved.campaign
    Ruleset.of(campaign.edition, campaign.rules)  # A newer server may have a house rule that this build lacks.
    store.put(campaign.id, saved)
    for night_id, version in campaign.received.items():
        nights.mark_sent(store, night_id, version, "left_out" if night_id in campaign.left_out else "arrived")
    for night in store.nights_of(campaign.id):
        if night.unsent:
            continue
        if not night.result and night.log_id in campaign.ended:
            store.change(Night, night.id, ended_there=True)
        # The same link may be opened again after the night was sent, and then knows nothing of it.
        packed_since = night.sent_at is not None and night.sent_at < campaign.packed_at
        if not night.in_the_sheets and (packed_since or campaign.received.get(night.id) == night.version):
            store.change(Night, night.id, in_the_sheets=True)


def offered(store: Store, campaign: PackedCampaign) -> list[Offered]:
    """Return the games to offer for carrying on. One of which the pocket has unsent taps is not among them."""
    games = [Offered(read_log(game.log.partition("\n\n")[0]).headers, game) for game in campaign.games]
    return [it for it in games if not any(_is_current(copy, it.game) for copy in _copies(store, campaign.id, it))]


def carry_on(store: Store, campaign: PackedCampaign, log_id: str) -> Night | None:
    """Return the pocket's copy of a running game, which is made afresh if the server's has gone further."""
    offer = next((it for it in offered(store, campaign) if it.headers.id == log_id), None)
    if offer is None:
        return next((it for it in reversed(store.nights_of(campaign.id)) if it.log_id == log_id), None)
    behind = [copy for copy in _copies(store, campaign.id, offer) if copy.is_safe]
    night = nights.rewrite(store, nights.new_night(offer.headers, campaign.id), read_log(offer.game.log))
    for copy in behind:
        nights.remove(store, copy)
    carried = {"carried_at": offer.game.revision, "sent": night.version, "chairs": tuple(offer.game.chairs)}
    return store.change(Night, night.id, **carried)


def _copies(store: Store, campaign_id: UUID, offer: Offered) -> list[Night]:
    return [night for night in store.nights_of(campaign_id) if night.log_id == offer.headers.id]


def _is_current(copy: Night, game: PackedGame) -> bool:
    if copy.left_out:
        return False
    return copy.unsent or copy.id in game.copies or (copy.carried_at or 0) >= game.revision
