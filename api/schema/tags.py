"""The headings under which the routes are listed, in the order in which a new client meets them."""

# Each heading has a description, and the words of a path that put a route under it.
TAGS = {
    "Tokens": ("Signing a program in.", "v1 pairings tokens tickets me"),
    "Campaigns": ("A group, and who belongs to it.", "campaigns players members invitations house-rules join"),
    "Characters": (
        "Sheets that last from game to game, and the ledger that they follow from.",
        "characters ledger blank-sheet.pdf",
    ),
    "Sessions": ("Starting a game, playing it and correcting it.", "sessions lineup"),
    "Streams": ("Server-sent events. Use `curl -N` or `EventSource`: this page waits for an answer to end.", "stream"),
    "History": (
        "What past games add up to.",
        "chronicle chronicle.md poster.png poster-link replay seasons standings hall rivals marshals changes flags",
    ),
    "The story": ("What a Marshal says aloud.", "hooks previously"),
    "Journal": ("Pages about people, places and threads, which are secret until revealed.", "journal mentions"),
    "Archives and imports": ("Bringing games in, and taking a campaign away.", "archive archives imports"),
    "The pocket table": ("Logging a night with no server in reach.", "pocket"),
    "Webhooks": ("Having the server call you.", "webhooks deliveries"),
    "Schema": ("This document.", "schema"),
}
_BY_WORD = {word: tag for tag, (_, words) in TAGS.items() for word in words.split()}


def tag_of(path: str) -> str:
    """Return the heading for a route, chosen by the last word of its path that has one."""
    return next((_BY_WORD[word] for word in reversed(path.split("/")) if word in _BY_WORD), "Campaigns")
