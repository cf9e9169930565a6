"""Talk to the campaigns' servers: pair, send nights, and fetch each campaign again.

A call must not hold up the browser's storage, so this is a generator. It yields each call for the page's script to
make, and is sent the reply. Taps may be played in between, so every record is read again after a call.
"""

import datetime
import json
from collections.abc import Generator
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from pydantic import ValidationError

from engine.core.language import gettext as _
from engine.core.refusals import Refusal
from sessions.packing.campaign import PackedCampaign
from sessions.packing.night import NightReply
from sessions.pocket import nights
from sessions.pocket.campaigns import take_campaign
from sessions.pocket.records import Night, SavedCampaign, Sending
from sessions.pocket.store import Missing, Store

T = TypeVar("T")
CODE_IS_TRIED_FOR = datetime.timedelta(minutes=10)  # It lasts for less, but the phone's clock may be ahead.


class Call(NamedTuple):
    url: str
    token: str = ""
    body: dict[str, str] | None = None  # With one it is a POST.


class Reply(NamedTuple):
    status: int  # 0 if the server could not be reached
    text: str


Errand = Generator[Call, Reply, T]


class NoServer(Refusal):
    """Raised when the server cannot be asked at all, so that no later call would fare better."""


@dataclass
class Errands:
    """What the person has asked for, and what came of it. None of it is stored, since it can all be asked again."""

    store: Store
    # A server's address and a code, if they were typed.
    pairing: tuple[str, str] | None = None
    # The nights to send even if they are unfinished, each with any answer to the campaign's question.
    asked: dict[str, dict[str, str]] = field(default_factory=dict)
    replies: dict[str, NightReply] = field(default_factory=dict)
    # Why something failed, by the id of its night or campaign, or "" for a typed code.
    troubles: dict[str | UUID, str] = field(default_factory=dict)

    def run(self) -> Errand[None]:
        if self.pairing:
            (server, code), self.pairing = self.pairing, None
            yield from self._noting_trouble("", self._add_by_code(server, code))
        for saved in self.store.campaigns():
            if saved.token or saved.code:
                yield from self._noting_trouble(saved.campaign.id, self._exchange(saved.campaign.id))
            if saved.campaign.id in self.troubles:
                for night in self.store.nights_of(saved.campaign.id):
                    self.asked.pop(night.id, None)

    def _noting_trouble(self, about: str | UUID, errand: Errand[None]) -> Errand[None]:
        try:
            yield from errand
            self.troubles.pop(about, None)
        except Refusal as refusal:
            self.troubles[about] = refusal.message
        except (ValidationError, KeyError, TypeError):
            self.troubles[about] = _("The server’s answer cannot be read. Update the pocket table or the server.")
        except Missing:
            return  # It was removed from the pocket meanwhile.

    def _add_by_code(self, server: str, code: str) -> Errand[None]:
        token = yield from _pair(server, code)
        listed = yield from _ask(Call(f"{server}api/v1/campaigns/", token))
        for campaign in listed["results"]:
            packed = yield from _ask(Call(_address(server, campaign["id"]), token))
            saved = SavedCampaign(campaign=PackedCampaign.model_validate(packed), server=server, token=token)
            take_campaign(self.store, saved)

    def _exchange(self, campaign_id: UUID) -> Errand[None]:
        """Send the campaign's nights and fetch it again. If this phone has no token that works, use its code."""
        try:
            if not self._saved(campaign_id).token:
                yield from self._use_code(campaign_id)
            yield from self._send_and_fetch(campaign_id)
        except NoServer as trouble:
            if trouble.code != "unpaired":
                raise
            if not self.store.change(SavedCampaign, campaign_id, token="").code:
                raise
            yield from self._exchange(campaign_id)

    def _use_code(self, campaign_id: UUID) -> Errand[None]:
        saved = self._saved(campaign_id)
        try:
            token = yield from _pair(saved.server, saved.code)
        except Refusal as refusal:
            may_work_yet = datetime.datetime.now(datetime.UTC) - saved.campaign.packed_at < CODE_IS_TRIED_FOR
            if not (isinstance(refusal, NoServer) and may_work_yet):
                self.store.change(SavedCampaign, campaign_id, code="")
            message = _("This phone could not pair with the server, so nights go back by a link or a file.")
            raise Refusal("not_paired", message) from None
        if self._saved(campaign_id).server == saved.server:
            self.store.change(SavedCampaign, campaign_id, token=token, code="")

    def _send_and_fetch(self, campaign_id: UUID) -> Errand[None]:
        saved, held_up = self._saved(campaign_id), False
        address = _address(saved.server, campaign_id)
        # In the order played, since each night's sheets follow from the one before.
        for night in self.store.nights_of(campaign_id):
            if night.id in self.asked or (night.unsent and night.result and not held_up):
                held_up |= not (yield from self._send(night.id, Call(f"{address}nights/", saved.token)))
        packed = PackedCampaign.model_validate((yield from _ask(Call(address, saved.token))))
        if self._saved(campaign_id).server == saved.server:
            take_campaign(self.store, self._saved(campaign_id).model_copy(update={"campaign": packed, "code": ""}))

    def _send(self, night_id: str, call: Call) -> Errand[bool]:
        """Send one night, and return whether it has arrived."""
        night, answer = self.store.get(Night, night_id), self.asked.pop(night_id, {})
        self.troubles.pop(night_id, None)
        try:
            sent = yield from _ask(call._replace(body={"log": nights.log_to_send(self.store, night), **answer}))
        except NoServer:
            raise
        except Refusal as refusal:
            self.replies.pop(night_id, None)
            self.troubles[night_id] = refusal.message
            return False
        self.replies[night_id] = reply = NightReply.model_validate(sent)
        if not reply.question:
            sending: Sending = "left_out" if reply.outcome == "left_out" else "arrived"
            nights.mark_sent(self.store, night_id, night.version, sending)
        return not reply.question

    def _saved(self, campaign_id: UUID) -> SavedCampaign:
        return self.store.get(SavedCampaign, campaign_id)


def _address(server: str, campaign_id: UUID | str) -> str:
    return f"{server}api/v1/campaigns/{campaign_id}/pocket/"


def _pair(server: str, code: str) -> Errand[str]:
    made = yield from _ask(Call(f"{server}api/v1/pairings/{code}/", body={"name": _("Pocket table")}))
    return str(made["token"])


def _ask(call: Call) -> Errand[Any]:
    """Return the JSON of a call's answer, or raise a Refusal with the server's reason."""
    reply = yield call
    try:
        answer = json.loads(reply.text)
    except ValueError:  # nothing, or a page from a proxy or a pub's Wi-Fi
        raise NoServer("no_server", _("The server cannot be reached from here. Nothing is lost.")) from None
    if reply.status == HTTPStatus.UNAUTHORIZED:
        raise NoServer("unpaired", _("This phone is no longer paired. Open a new link from the campaign’s page."))
    if reply.status >= HTTPStatus.BAD_REQUEST:
        raise Refusal(answer["code"], answer["detail"])
    return answer
