"""Base classes and field types for the pydantic models of requests and answers."""

import datetime
import re
from typing import Annotated, Any, Generic, Self, TypeVar

from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

T = TypeVar("T")

NO_NUL = r"^[^\x00]*$"  # PostgreSQL raises an error on a NUL character, even in a search.

Json = dict[str, Any]


class Body(BaseModel):
    """The base of request bodies. Unknown keys are refused, or a misspelt `revision` would be silently ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def from_object(cls, source: object, /, **given: object) -> Self:
        """Build an answer, reading each field that is not `given` from the attribute of `source` with its name."""
        read = {name: getattr(source, name) for name in cls.model_fields if name not in given}
        return cls.model_validate(read | given, from_attributes=True)


class Page(Answer, Generic[T]):
    results: list[T]
    next: str | None


def _iso_date(value: object) -> object:
    """Refuse what is not an ISO date. pydantic would read a number, or a string of digits, as a Unix time."""
    if not isinstance(value, str) or value[4:5] != "-":
        raise ValueError(_("A date is written like 2026-03-14."))
    return value


def _not_a_time() -> ValueError:
    return ValueError(_("A time is written with its offset, like 2026-03-14T20:30:00+01:00."))


def _iso_time(value: object) -> object:
    """Refuse a time with no offset, and a number, which pydantic would read as a Unix time."""
    if not isinstance(value, str) or not re.fullmatch(r"\d{4}-.*:.*([Zz]|[+-]\d\d:?\d\d)", value[:50]):
        raise _not_a_time()
    return value


def _with_its_plus(value: object) -> object:
    """Put back the + of an offset, which a query string that was not escaped turns into a space."""
    return re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", value) if isinstance(value, str) else value


def _in_utc(moment: datetime.datetime) -> datetime.datetime:
    try:
        return moment.astimezone(datetime.UTC)
    except OverflowError:
        raise _not_a_time() from None


Time = Annotated[AwareDatetime, BeforeValidator(_iso_time)]
TimeInQuery = Annotated[Time, BeforeValidator(_with_its_plus), AfterValidator(_in_utc)]
Date = Annotated[datetime.date, BeforeValidator(_iso_date)]
Revision = Annotated[int, Field(ge=0, lt=2**31, strict=True)]
_Word = Annotated[str, StringConstraints(max_length=40)]
HouseRules = Annotated[dict[_Word, _Word], Field(max_length=40)]
