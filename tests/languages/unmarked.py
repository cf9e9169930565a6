"""Find English that is written into the source and is not a message: `python -m tests.languages.unmarked [PATH...]`.

Text that must stay English, such as a line of the log format, says why on its line: `# English: the log format`.
Above a constant or a function, that comment covers all of it.
"""

import ast
import re
import sys
from html.parser import HTMLParser

from deploy.catalogues import forms
from deploy.messages import ROOT, messages_in_source, python_files, template_files

EXCUSE = re.compile(r"(#|//) English: ")
# A capitalised word, two lowercase words, or a word beside a value.
PROSE = re.compile(
    r"^[“(]?[A-Z][a-z]+(?![\w-])|\b[A-Za-z]+,? [a-z]{2,}\b|\{\w*\}:? [A-Za-z][a-z]+\b|\b[a-z]{2,} \{\w*\}"
)
SQL_OR_PATTERN = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA|BEGIN|SET|SHOW|ALTER|CREATE|DROP|VACUUM)\b|\(\?")
# What programmers read, or nobody: logs, the errors of a bug, patterns, types, and a command's --help.
FOR_PROGRAMMERS = re.compile(
    r"(logger\.\w+|re\.\w+|AssertionError|TypeError|RuntimeError|NotImplementedError|ImportError|AttributeError"
    r"|TypeVar|NewType|cast|apps\.get_model|.*\.add_argument|.*\.strftime|.*\.execute)$"
)
# The schema, like the manual, is in English.
SCHEMA_WORDS = {"description", "summary", "examples"}
NOT_READ = ("api/schema/", "engine/old_paths.py")
SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "placeholder", "title", "label", "hx-confirm"}
NAMES = re.compile(r"Grim Fronteira|Fronteira|Discord|Grim|Weird|PDF|CSV|JSON|Markdown|Yankee|Criollo|Paisà|Chichimeca")


def in_python(path, messages):
    source = path.read_text()
    lines = source.splitlines()
    module = ast.parse(source)
    module.body = [it for it in module.body if not EXCUSE.match(lines[max(it.lineno - 2, 0)])]
    for node, text in _texts(module):
        excused = any(EXCUSE.search(line) for line in lines[max(node.lineno - 2, 0) : node.end_lineno])
        if text not in messages and PROSE.search(NAMES.sub("", text)) and not (SQL_OR_PATTERN.search(text) or excused):
            yield node.lineno, text


def _texts(node):
    """Yield each string under a node that a person might read. An f-string has {} for each value."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.arg():
            return
        case ast.Assign([ast.Name("__all__" | "help")]):
            return
        case ast.Call() if FOR_PROGRAMMERS.match(ast.unparse(node.func)):
            return
        case ast.Call(ast.Name("declare")):  # a route's entry in the schema
            return
        case ast.keyword(name) if name in SCHEMA_WORDS:
            return
        case ast.Call(ast.Name("pgettext" | "pgettext_lazy")):
            children = node.args[1:]
        case ast.Constant(str(text)):
            yield node, text
            return
        case ast.JoinedStr(parts):
            yield node, "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
            children = [part for part in parts if not isinstance(part, ast.Constant)]
        case _:
            types = [getattr(node, name, None) for name in ("annotation", "returns")]
            children = [child for child in ast.iter_child_nodes(node) if child not in types]
    for child in children:
        yield from _texts(child)


class Words(HTMLParser):
    """Collects the English words that a page shows or speaks, but for code and what is marked translate="no"."""

    def __init__(self, html):
        super().__init__()
        self.found, self.inside = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        as_it_is = tag in ("script", "style", "code", "pre", "kbd") or given.get("translate") == "no"
        if not self.inside and not as_it_is:
            for name, value in attrs:
                if name in SPOKEN_ATTRIBUTES or (name == "value" and given.get("type") == "submit"):
                    self.handle_data(value or "")
        if tag not in ("input", "img") and (as_it_is or tag in self.inside):
            self.inside.append(tag)

    def handle_endtag(self, tag):
        if self.inside[-1:] == [tag]:
            self.inside.pop()

    def handle_data(self, data):
        if not self.inside and re.search(r"[A-Za-z][a-z]+", NAMES.sub("", data)):
            self.found.append((self.getpos()[0], " ".join(data.split())))


def in_template(path, messages):
    source = path.read_text()
    blocks = r"{% (blocktranslate|comment).*?{% end\1 %}|{% block width %}.*?{% endblock %}"
    for tag in re.finditer(r"{%.*?%}|{{.*?}}", re.sub(blocks, _blanked, source, flags=re.DOTALL)):
        # Words can also be handed to a filter or an included template.
        for text in map(
            "".join, re.findall(r"""(?<!context )(?<!meaning=)(?<=[ :=(])(?:"([^"]*)"|'([^']*)')""", tag[0])
        ):
            if text not in messages and PROSE.search(NAMES.sub("", text)):
                yield source.count("\n", 0, tag.start()) + 1, text
        if "pluralize" in tag[0]:
            yield source.count("\n", 0, tag.start()) + 1, tag[0]
    yield from Words(re.sub(blocks + r"|{%.*?%}|{{.*?}}|{#.*?#}", _blanked, source, flags=re.DOTALL)).found


def _blanked(found):
    return re.sub(r"[^\n]", " ", found[0])


def in_script(path, messages):
    """A script holds no words at all: its page hands them over."""
    for number, line in enumerate(path.read_text().splitlines(), 1):
        code = "" if line.lstrip().startswith(("*", "/*", "//")) or EXCUSE.search(line) else line.partition(" // ")[0]
        for quoted in re.findall(r'"[^"]*"|`[^`]*`', code):
            if re.search(r"^.[A-Z][a-z]+[ ,.…]|\} [a-z]+ [a-z]+", quoted):
                yield number, quoted


def unmarked():
    """Yield "file:line: text" for each piece of English that would reach a reader untranslated."""
    messages = {text for message in messages_in_source() for text in forms(message.id)}
    scripts = [*(ROOT / "static").rglob("*.js"), *(ROOT / "sessions" / "static").rglob("*.js")]
    for find, paths in ((in_python, python_files()), (in_template, template_files()), (in_script, scripts)):
        for path in paths:
            if not (name := path.relative_to(ROOT).as_posix()).startswith(NOT_READ):
                yield from (f"{name}:{line}: {text[:100]!r}" for line, text in find(path, messages))


if __name__ == "__main__":
    print("\n".join(line for line in unmarked() if line.startswith(tuple(sys.argv[1:]) or "")))
