"""Reading and pressing the pages around the table."""

import html
import re

from django.urls import reverse
from django.utils.html import strip_tags


def at(name, session, *more):
    return reverse(name, args=[session.pk, *more])


def words(page):
    """What a person reads on a page."""
    text = re.sub(r"</(h\d|li|p)>|<br>", " ", getattr(page, "text", page))
    return " ".join(html.unescape(strip_tags(text)).split())


def press(client, page, **fields):
    """Send the form that has the first of these fields as a button, with its hidden fields and its text."""
    name, value = next(iter(fields.items()))
    form = next(it for it in page.text.split("<form")[1:] if f'name="{name}" value="{value}"' in it)
    form = form.partition("</form>")[0]
    held = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    held |= dict(re.findall(r'<textarea[^>]* name="(\w+)"[^>]*>\n(.*?)</textarea>', form, re.DOTALL))
    return client.post(page.request["PATH_INFO"], {key: html.unescape(text) for key, text in held.items()} | fields)
