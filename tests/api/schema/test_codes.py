"""Every code that the source can refuse with is in the schema's list, under its status."""

import ast
import re
from collections import defaultdict
from typing import get_args

from django.conf import settings

from api.http.problems import STATUS_OF_REFUSAL
from api.schema.codes import STATUSES
from engine.odds.chances import ReasonCode

PACKAGES = ("api", "campaign", "characters", "engine", "fronteira", "sessions", "story")
OF_THE_FRAMEWORK = {
    "authentication_failed", "method_not_allowed", "not_authenticated", "permission_denied", "unsupported_media_type",
}  # fmt: skip
OF_THE_ODDS = set(get_args(ReasonCode))  # why a chance is not known, which is no error
NEVER_GIVEN = {"a4", "actions", "several_winners"}  # A release listed these, so the schema keeps them.
OF_THE_POCKET = {"bad_link", "not_paired"}  # Only its own pages say these.
LISTED = {code: number for number, status in STATUSES.items() for code in status.codes.split()}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


def words_in(node):
    if isinstance(node, ast.IfExp):
        return words_in(node.body) | words_in(node.orelse)
    is_word = isinstance(node, ast.Constant) and re.fullmatch(r"[a-z][a-z0-9_]+", str(node.value))
    return {node.value} if is_word else set()


def codes_in(sources):
    """What is given as the `code` of a Refusal, of its subclasses, and of any function of ours that takes one."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    places, found = defaultdict(set, Refusal={0}, Gone={0}, AuthenticationFailed={1}, ParseError={1}), set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            names = [arg.arg for arg in (*node.args.posonlyargs, *node.args.args) if arg.arg != "self"]
            if "code" in names and node.name not in ("get", "post"):  # a view's, which would be taken for a dict's
                places[node.name].add(names.index("code"))
                found |= words_in(dict(zip(names[::-1], node.args.defaults[::-1], strict=False)).get("code"))
        elif isinstance(node, ast.Assign) and name_of(node.targets[0]) == "default_code":
            found |= words_in(node.value)
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = name_of(call.func)
        for place in places[name] & set(range(len(call.args))):
            given = call.args[place]
            found |= words_in(given)
            if isinstance(given, ast.Starred) and isinstance(given.value, ast.Call):
                returns = (it for it in ast.walk(functions[name_of(given.value.func)]) if isinstance(it, ast.Return))
                found = found.union(*(words_in(it.value.elts[0]) for it in returns))
        if name != "ValidationError":  # a form's, which no client meets
            found = found.union(*(words_in(keyword.value) for keyword in call.keywords if keyword.arg == "code"))
    return found


def test_the_list_has_every_code_in_the_source_and_no_other():
    sources = [path.read_text() for package in PACKAGES for path in (settings.BASE_DIR / package).rglob("*.py")]

    given = codes_in(sources) - OF_THE_ODDS - OF_THE_POCKET | OF_THE_FRAMEWORK
    assert set(LISTED) - NEVER_GIVEN == given, "Bring api/schema/codes.py up to date."


def test_a_new_code_is_found_however_it_is_raised():
    source = """
class Late(Refusal):
    def __init__(self, code="by_default"):
        super().__init__("by_subclass", "Too late.")
def refuse(game, code): ...
refuse(game, "by_helper")
Refusal("one_way" if so else "other_way", "No.")
"""

    assert codes_in([source]) == {"by_default", "by_subclass", "by_helper", "one_way", "other_way"}


def test_each_code_is_listed_once_under_the_status_that_it_gets():
    assert len(LISTED) == sum(len(status.codes.split()) for status in STATUSES.values())
    assert {code: LISTED[code] for code in STATUS_OF_REFUSAL} == STATUS_OF_REFUSAL
