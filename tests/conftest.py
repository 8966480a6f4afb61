import pytest

from tests.people import Party, Person


@pytest.fixture
def solo(db):
    """A player, whose `sheet` plays alone."""
    person = Person("mika")
    person.sheet = person.create()
    return person


@pytest.fixture
def party(db):
    return Party()
