"""The list of sessions, a session's own page, and the forms that change one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaign.admin_base import ServiceAdmin, admin_url, campaign_panel, staff_only
from campaign.models import Campaign, User
from campaign.pages.shortcuts import user_of
from engine.app_deck.allowed import card_named
from sessions import selectors, services
from sessions.admin.board import Board
from sessions.admin.forms import (
    ChairsForm,
    LinesForm,
    NewSessionForm,
    RefusableForm,
    SessionForm,
    TellingForm,
    UndoForm,
)
from sessions.admin.scene_form import SceneForm
from sessions.admin.score_form import ScoreForm
from sessions.models import Session
from sessions.services import Accepted
from sessions.services.arrange_chairs import arrange_chairs
from sessions.services.tell_of_seat import name_outlaw, tell_scar
from sessions.shortcuts import log_file

LAST_SESSIONS = 5
MAX_WARNINGS_SHOWN = 10


@campaign_panel
def sessions_panel(request: HttpRequest, campaign: Campaign) -> str:
    """Render the sessions on a campaign's admin page."""
    sessions = campaign.sessions.select_related("marshal", "winner")
    context = {
        "campaign": campaign,
        "next_marshal": selectors.next_marshal(campaign),
        "running": selectors.views_of(user_of(request), sessions.running()),
        "finished": sessions.counted()[:LAST_SESSIONS],
    }
    return render_to_string("admin/game_sessions/panel.html", context, request)


@admin.register(Session)
class SessionAdmin(ServiceAdmin[Session]):
    list_display = ("session", "date", "campaign", "marshal", "status", "winner")
    list_filter = ("campaign", "status")
    list_select_related = ("campaign", "marshal", "winner")
    search_fields = ("title",)
    way_to_campaign = "campaign"

    has_add_permission = staff_only

    def get_urls(self) -> list[URLPattern]:
        return [
            self.object_path("scene", self.scene_view),
            self.object_path("score", self.score_view),
            self.object_path("undo", self.undo_view),
            self.object_path("redo", self.redo_view),
            self.object_path("replay", self.replay_view),
            self.object_path("chairs", self.chairs_view),
            self.object_path("tell", self.tell_view),
            self.object_path("log", self.log_view),
            *super().get_urls(),
        ]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        changelist.title = _("Sessions")
        return changelist

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter on any column, and ?position__contains=7H would give away a face-down card.
        return lookup in ("campaign__id__exact", "status__exact")

    @admin.display(ordering="title", description=gettext_lazy("Session"))
    def session(self, session: Session) -> str:
        return session.title or _("Untitled")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        def start(data: dict[str, Any]) -> str:
            added = services.import_log(user_of(request), data["campaign"], data["text"])
            return self._announce(request, added, _("The session was added."))

        campaigns = Campaign.objects.values_list("pk", flat=True)[:2]
        only_campaign = campaigns[0] if len(campaigns) == 1 else None
        return self._explained_form(
            request,
            NewSessionForm,
            start,
            title=_("Add a session"),
            button=_("Add the session"),
            initial={"campaign": request.GET.get("campaign", only_campaign)},
            template="admin/game_sessions/add.html",
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        session = self.object_or_404(request, object_id)
        return self._session_form(
            request,
            session,
            LinesForm,
            lambda actor, data: services.play(actor, session, data["text"], revision=data["revision"]),
            done=_("The lines were logged."),
            title=str(session),
            button=_("Log these lines"),
            template="admin/game_sessions/session.html",
        )

    def scene_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        if session.dealt:
            self.message_user(request, card_named().message, "warning")
            return redirect(admin_url(session))
        if selectors.view_of(user_of(request), session).table.keeping == "score":
            return redirect(admin_url(session, "score"))
        return self._session_form(
            request,
            session,
            SceneForm,
            lambda actor, data: services.play(actor, session, data["scene"], revision=data["revision"]),
            done=_("The scene was added."),
            title=_("Add a scene"),
            button=_("Add the scene"),
            template="admin/game_sessions/scene.html",
        )

    def score_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        if selectors.view_of(user_of(request), session).table.keeping != "score":
            self.message_user(request, _("This table logs every card. The line “keep score” changes that."), "warning")
            return redirect(admin_url(session))
        return self._session_form(
            request,
            session,
            ScoreForm,
            lambda actor, data: services.play(actor, session, [data["move"]], revision=data["revision"]),
            done=_("It was added to the score."),
            title=_("Add to the score"),
            button=_("Add to the score"),
            template="admin/game_sessions/score.html",
        )

    def undo_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        return self._session_form(
            request,
            session,
            UndoForm,
            lambda actor, data: services.undo(actor, session, scene=data["what"] == "scene", revision=data["revision"]),
            done=_("Undone."),
            title=_("Undo"),
            button=_("Undo"),
            template="admin/game_sessions/undo.html",
        )

    def redo_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        return self._session_form(
            request,
            session,
            SessionForm,
            lambda actor, data: services.redo(actor, session, revision=data["revision"]),
            done=_("Redone."),
            title=_("Redo"),
            intro=_("The moves that the last undo struck out come back as they were."),
            button=_("Redo"),
            template="admin/game_sessions/form.html",
        )

    def replay_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        return self._session_form(
            request,
            session,
            SessionForm,
            lambda actor, data: services.confirm_replay(actor, session, revision=data["revision"]),
            done=_("The session was resolved again."),
            title=_("Resolve the session again"),
            intro=_(
                "Every move is played again under this version’s rules. "
                "A move that no longer fits is struck out, with all that follow it."
            ),
            button=_("Resolve again"),
            template="admin/game_sessions/form.html",
        )

    def chairs_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        def arrange(data: dict[str, Any]) -> str:
            return admin_url(arrange_chairs(user_of(request), session, list(data.values())).session)

        form = partial(ChairsForm, Board(user_of(request), session))
        return self.form_page(
            request, form, arrange, obj=session, title=_("Order the chairs"), done=_("The order was saved.")
        )

    def tell_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        def tell(data: dict[str, Any]) -> str:
            for field, text in data.items():
                what, _sign, seat = field.partition("_")
                (name_outlaw if what == "outlaw" else tell_scar)(user_of(request), session, int(seat), text)
            return admin_url(session)

        form = partial(TellingForm, Board(user_of(request), session))
        return self.form_page(request, form, tell, obj=session, title=_("Outlaws and scars"), done=_("It was saved."))

    def log_view(self, request: HttpRequest, session: Session) -> HttpResponse:
        return log_file(user_of(request), session)

    def _session_form(
        self,
        request: HttpRequest,
        session: Session,
        form_class: type[SessionForm],
        write: Callable[[User, dict[str, Any]], Accepted],
        *,
        done: str,
        **page: Any,
    ) -> HttpResponse:
        actor = user_of(request)
        board = Board(actor, session)
        return self._explained_form(
            request,
            partial(form_class, board),
            lambda data: self._announce(request, write(actor, data), done),
            obj=session,
            board=board,
            edition=session.edition,
            **page,
        )

    def _explained_form(
        self,
        request: HttpRequest,
        form_class: Callable[..., RefusableForm],
        submit: Callable[[dict[str, Any]], str],
        **page: Any,
    ) -> HttpResponse:
        """Return a form_page whose context includes the form's own explanation of any refusal."""
        response = self.form_page(request, form_class, submit, **page)
        if isinstance(response, TemplateResponse) and (context := response.context_data) and context["refusal"]:
            context.update(context["form"].refused(context["refusal"]))
        return response

    def _announce(self, request: HttpRequest, accepted: Accepted, done: str) -> str:
        """Show the success message and any warnings, and return the session's address."""
        self.message_user(request, done, "success")
        for warning in accepted.warnings[:MAX_WARNINGS_SHOWN]:
            message = _("Line {line}: {message}") if warning.line else "{message}"
            self.message_user(request, message.format(line=warning.line, message=warning.message), "warning")
        if more := len(accepted.warnings[MAX_WARNINGS_SHOWN:]):
            message = ngettext(
                "The history shows {count} more like these.", "The history shows {count} more like these.", more
            )
            self.message_user(request, message.format(count=more), "warning")
        return admin_url(accepted.session)
