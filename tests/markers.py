"""A pytest plugin that marks the tests which a second pass, on PostgreSQL, would only repeat."""

import pytest

DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if DATABASE_FIXTURES.isdisjoint(item.fixturenames) and not item.get_closest_marker("django_db"):
            item.add_marker("once")
