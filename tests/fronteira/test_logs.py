import logging

import pytest
from django.urls import include, path

from fronteira.logs import Formatter, NoRepeats, shown_path

ID = "4ecad70c-3fcd-4656-85eb-556689207e87"


def clash(request, token):
    try:
        raise OSError("No space left on device")
    except OSError as error:
        raise ValueError(f"{request.GET['card']} is face down") from error


urlpatterns = [path("watch/<token>/", clash), path("", include("fronteira.urls"))]


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        (f"/api/v1/sessions/{ID}/moves/", f"/api/v1/sessions/{ID}/moves/"),
        (f"/watch/s3cret/{ID}/now/", f"/watch/*/{ID}/now/"),
        ("/reset/MQ/s3cret/", "/reset/*/*/"),
        ("/api/v1/join/s3cret/", "/api/v1/join/*/"),
        ("/hands/1/QS/", "/hands/*/*/"),
        ("/jion/s3cret", "/*/*"),
        ("/join\nforged line", "/*"),
    ],
)
def test_a_path_shows_only_ids_and_our_own_words(asked, shown):
    assert shown_path(asked) == shown


@pytest.mark.urls(__name__)
def test_a_failure_is_logged_with_its_traceback_and_no_secret(client, caplog, db):
    client.raise_request_exception = False
    assert client.get("/watch/s3cret/?card=QS").status_code == 500

    [record] = filter(NoRepeats().filter, caplog.records)
    logged = Formatter().format(record)
    assert record.levelno == logging.ERROR
    assert "Failed: /watch/*/" in logged
    assert "in clash" in logged
    assert "No space left on device" in logged
    assert "ValueError" in logged
    assert "s3cret" not in logged
    assert "QS" not in logged
