import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from sessions.search import folded


def write_search_texts(apps: Apps, schema_editor: object) -> None:
    """From the JSON as it is stored, so that a later change to the events cannot break this."""
    sessions = apps.get_model("game_sessions", "Session").objects
    for session in sessions.only("title").iterator():
        standing: list[Any] = []
        for kept, moves in session.revisions.order_by("number").values_list("kept", "moves"):
            standing[kept:] = json.loads(moves)
        fields = {"scene_started": "title", "noted": "text"}
        texts = [it[fields[it["type"]]] for move in standing for it in move["events"] if it["type"] in fields]
        sessions.filter(pk=session.pk).update(search_text="\n".join(map(folded, [session.title, *filter(None, texts)])))


class Migration(migrations.Migration):
    dependencies = [
        ("game_sessions", "0002_seat_character"),
    ]

    operations = [
        migrations.AddField(
            model_name="session",
            name="search_text",
            field=models.TextField(default="", editable=False),
        ),
        migrations.RunPython(write_search_texts, migrations.RunPython.noop),
    ]
