"""Pack a campaign for a pocket table."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, User, Way
from characters.selectors import roll_of
from engine.core.cards import Card
from sessions.models import PocketReceipt, Session, Status
from sessions.packing.campaign import PackedCampaign, PackedGame, PackedPlayer, PackedSeat, key_of
from sessions.selectors.history import log_shown
from sessions.selectors.lineup import proposed_lineup
from sessions.store.load import Visit

MOST_GAMES = 3
MOST_RECEIPTS = 20


def pack_campaign(user: User, campaign: Campaign) -> PackedCampaign:
    """Return the campaign as this member may take it along, with the running games that they may carry on."""
    # Read first: a night that arrives meanwhile may then be counted twice on the phone, which changes no legend.
    receipts = list(PocketReceipt.objects.filter(session__campaign=campaign).order_by("-at")[:MOST_RECEIPTS])
    lineup = proposed_lineup(user, campaign, needs_faces=False)
    legends = {poster.player.pk: poster.sheet.legend for poster in roll_of(campaign).legends}
    games = [visit for visit, obstacle in running_games(user, campaign) if not obstacle]
    ended = campaign.sessions.filter(Q(status=Status.FINISHED) | Q(voided=True)).order_by("-updated_at")
    return PackedCampaign(
        id=campaign.pk,
        name=campaign.name,
        packed_at=timezone.now(),
        edition=campaign.ruleset.edition,
        rules=campaign.ruleset.house_rules,
        keeping="cards" if campaign.way == Way.CARDS else "score",
        show_odds=campaign.show_odds,
        players=[
            PackedPlayer(key=key_of(player.pk), name=name, legend=legends.get(player.pk))
            for name, player in lineup.players.items()
        ],
        marshal=lineup.marshal,
        seats=[
            PackedSeat(name=name, face=pick if isinstance(pick, Card) else None) for name, pick in lineup.seats.items()
        ],
        games=[_packed(visit, receipts) for visit in games],
        received={receipt.copy: receipt.version for receipt in receipts},
        left_out=[receipt.copy for receipt in receipts if receipt.left_out],
        ended=[external_id or str(pk) for external_id, pk in ended.values_list("external_id", "pk")[:MOST_GAMES]],
    )


def running_games(user: User, campaign: Campaign) -> list[tuple[Visit, str]]:
    """Return the latest running games, each with the reason why this user cannot carry it on, or else ""."""
    return [(visit, _obstacle(visit)) for visit in Visit.of_each(user, campaign.sessions.running()[:MOST_GAMES])]


def _obstacle(visit: Visit) -> str:
    game, viewer = visit.position.game, visit.viewer
    if visit.session.dealt:
        return _("The app deals this game, and its deck stays on the server.")
    if not viewer.logs:
        return _("Only its logger or an owner can carry it on.")
    drawn = [card for scene in (game.scene, game.waiting) if scene for card in scene.marshal]
    if any(it.card and not it.shown and not viewer.sees(it.secret) for it in drawn):
        return _("The Marshal has a face-down card that you have not seen. Finish this scene first.")
    return ""


def _packed(visit: Visit, receipts: list[PocketReceipt]) -> PackedGame:
    session: Session = visit.session
    copies = [it.copy for it in receipts if (it.session_id, it.revision) == (session.pk, session.revision)]
    return PackedGame(log=log_shown(visit), revision=session.revision, chairs=visit.chairs, copies=copies)
