"""The rules page, rendered from docs/rules.md. Each heading, paragraph and cell of that is a message."""

from dataclasses import dataclass, field
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.anchors import anchors_plugin

from engine.core.ruleset import EDITIONS
from engine.text.words import in_edition

RULING = "**Ruling:**"


@dataclass(frozen=True)
class Heading:
    anchor: str
    text: str
    below: list["Heading"] = field(default_factory=list)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    edition = "weird" if request.GET.get("edition") == "weird" else "grim"
    text, contents = rulebook(edition, get_language())
    context = {"edition": edition, "editions": EDITIONS, "text": text, "contents": contents}
    return render(request, "sessions/rules.html", context | {"title": gettext("The rules")})


@cache
def rulebook(edition: str, language: str) -> tuple[SafeString, list[Heading]]:
    """Return the HTML and the table of contents. They are cached, since the file changes only with a release."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, min_level=2, max_level=3)
    # Parsing makes the anchors, so every edition and language shares them. The slice drops the title.
    tokens = markdown.parse(settings.RULES_FILE.read_text(encoding="utf-8"))[3:]
    blocks = SyntaxTreeNode(tokens).children
    for block in blocks:
        _mark_rulings(block)
        words = "grim" if _is_glossary(block) else edition
        for token in block.to_tokens():
            if token.type == "inline":
                one_line = " ".join(token.content.split())
                text = in_edition(pgettext("rules page", one_line), words)
                token.content, token.children = text, markdown.parseInline(text)[0].children
    return mark_safe(markdown.renderer.render(tokens, markdown.options, {})), _contents(blocks)


def _mark_rulings(block: SyntaxTreeNode) -> None:
    for node in block.walk():
        if node.type == "paragraph" and node.children[0].content.startswith(RULING):
            marked = node.parent if node.parent and node.parent.type == "list_item" else node
            marked.attrs["class"] = "ruling"


def _is_glossary(block: SyntaxTreeNode) -> bool:
    """Return whether this is the table that sets the editions' words side by side."""
    headers = [node.children[0].content.lower() for node in block.walk() if node.type == "th"]
    return set(EDITIONS) <= set(headers)


def _contents(blocks: list[SyntaxTreeNode]) -> list[Heading]:
    parts: list[Heading] = []
    for block in blocks:
        if block.type == "heading":
            heading = Heading(str(block.attrs["id"]), block.children[0].content)
            (parts if block.tag == "h2" else parts[-1].below).append(heading)
    return parts
