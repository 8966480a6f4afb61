import gc

import pytest
from django.template import Template
from django.test.utils import _TestState

from tests.people import Party, Person


@pytest.fixture(scope="session", autouse=True)
def as_in_the_server(django_test_environment):
    """Its collector, and forms that are drawn without keeping each context for a test to read."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    Template._render = _TestState.saved_data.template_render


@pytest.fixture
def solo(db):
    """A player, whose `sheet` plays alone."""
    person = Person("mika")
    person.sheet = person.create()
    return person


@pytest.fixture
def party(db):
    return Party()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in (item for item in items if item.path.parent.name == "hosting"):
        if any("postgres" in name for name in (item.name, *item.fixturenames)):
            item.add_marker(pytest.mark.postgres)
