from django import template

from campaign.models import User
from sessions.aftermath import aftermath_of, short_start
from sessions.selectors import SessionView

register = template.Library()


@register.inclusion_tag("sessions/last_screen.html")
def last_screen(view: SessionView, user: User | None, token: str = "") -> dict[str, object]:
    """The end of a finished game. No user is a share link: given its `token`, the screen moves on to the next game."""
    aftermath = aftermath_of(view, user)
    return {
        "session": view.session,
        "end": aftermath,
        "member": user is not None,
        "token": token,
        "short_start": short_start(view.session.campaign) if aftermath.scarred else "",
    }
