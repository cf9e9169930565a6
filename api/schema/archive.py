"""A whole archive. The server reads and writes one a part at a time, so only the schema needs this model."""

from typing import Literal

from sessions.archive import format as fmt


class Archive(fmt.Part):
    """A campaign as one file. Its parts refer to each other by numbers that hold only in this file."""

    format: Literal["fronteira-campaign"]
    version: Literal[1]
    campaign: fmt.Campaign
    players: list[fmt.Player]
    characters: list[fmt.Character]
    sessions: list[fmt.Session]
    ledger: list[fmt.Entry]
