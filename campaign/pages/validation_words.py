"""Word pydantic's errors in the reader's language, since it has only English."""

import re

from pydantic_core import ErrorDetails

from engine.core.language import ENGLISH, gettext_noop, language, ngettext
from engine.core.language import gettext as _
from engine.text.words import listed

# For a field of several types, pydantic adds the name of the type that it tried, which is no key of the input.
_UNION_MEMBER = re.compile(r"(literal|function-[a-z]+)\[.*\]")

# Each message, with the types of pydantic error that get it.
_OF_PYDANTIC = {
    gettext_noop("Field required"): ["missing"],
    gettext_noop("Extra inputs are not permitted"): ["extra_forbidden", "unexpected_keyword_argument"],
    gettext_noop("Input should be greater than {gt}"): ["greater_than"],
    gettext_noop("Input should be greater than or equal to {ge}"): ["greater_than_equal"],
    gettext_noop("Input should be less than {lt}"): ["less_than"],
    gettext_noop("Input should be less than or equal to {le}"): ["less_than_equal"],
    gettext_noop("Input should be a valid string"): ["string_type", "string_unicode", "bytes_type"],
    gettext_noop("String should match pattern '{pattern}'"): ["string_pattern_mismatch"],
    gettext_noop("Input should be a valid dictionary"): [
        "dict_type",
        "model_type",
        "model_attributes_type",
        "dataclass_type",
    ],
    gettext_noop("Input should be a valid list"): ["list_type", "tuple_type", "set_type", "frozen_set_type"],
    gettext_noop("Input should be a valid boolean"): ["bool_type", "bool_parsing"],
    gettext_noop("Input should be a valid integer"): ["int_type", "int_parsing", "int_parsing_size", "int_from_float"],
    gettext_noop("Input should be a valid date"): [
        "date_type",
        "date_parsing",
        "date_from_datetime_parsing",
        "date_from_datetime_inexact",
    ],
    gettext_noop("Input should be a valid datetime"): [
        "datetime_type",
        "datetime_parsing",
        "datetime_from_date_parsing",
    ],
    gettext_noop("Input should have timezone info"): ["timezone_aware"],
    gettext_noop("Input should be a valid UUID"): ["uuid_type", "uuid_parsing"],
    gettext_noop("Input should be valid base64"): ["base64_decode"],
    gettext_noop("Unable to extract tag using discriminator {discriminator}"): ["union_tag_not_found"],
    gettext_noop(
        "Input tag '{tag}' found using {discriminator} does not match any of the expected tags: {expected_tags}"
    ): ["union_tag_invalid"],
}
_BY_TYPE = {kind: message for message, kinds in _OF_PYDANTIC.items() for kind in kinds}


def field_path(error: ErrorDetails) -> list[str]:
    """Return the keys and indexes that lead to the wrong field."""
    # An unknown key is the sender's own text, whatever it looks like.
    if error["type"] == "extra_forbidden":
        return list(map(str, error["loc"]))
    return [step for step in map(str, error["loc"]) if not _UNION_MEMBER.fullmatch(step)]


def validation_message(error: ErrorDetails) -> str:
    """Return what is wrong with a field, in the reader's language. English is pydantic's own wording."""
    # A value error comes from a validator of ours, which has translated it.
    if language() == ENGLISH or error["type"] == "value_error":
        return error["msg"].removeprefix("Value error, ")  # English: pydantic's
    facts = error.get("ctx", {})
    if error["type"] in ("enum", "literal_error"):
        choices = facts["expected"].rsplit(" or ", 1)
        return _("Input should be {expected}").format(expected=listed(choices, "or"))
    if (count := facts.get("min_length", facts.get("max_length"))) is not None:
        return _wrong_length(error["type"], count).format(count=count)
    message = _BY_TYPE.get(error["type"])
    return _(message).format_map(facts) if message else _("This value is not valid.")


def _wrong_length(kind: str, count: int) -> str:
    match kind:
        case "string_too_short":
            return ngettext(
                "String should have at least {count} character", "String should have at least {count} characters", count
            )
        case "string_too_long":
            return ngettext(
                "String should have at most {count} character", "String should have at most {count} characters", count
            )
        case "too_short":
            return ngettext(
                "Input should have at least {count} item", "Input should have at least {count} items", count
            )
        case _:
            return ngettext("Input should have at most {count} item", "Input should have at most {count} items", count)
