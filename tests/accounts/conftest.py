import pytest

from tests.people import Person


@pytest.fixture
def mika(db):
    return Person("Mika")


@pytest.fixture
def admin(db):
    return Person("root", is_superuser=True)
