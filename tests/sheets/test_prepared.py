import pytest

from sheets.models import Character
from sheets.storage.prepared import prepared


def test_one_compiled_query_serves_every_value(party):
    built = []

    @prepared
    def names(campaign_id, name, *, npc):
        built.append(npc)
        found = Character.objects.filter(campaign=campaign_id, npc=npc).exclude(name=name)
        return found.values_list("name")

    party.npc()
    assert names(party.id, "Akira", npc=False) == [["Benkei"]]
    assert names(party.id, "Benkei", npc=False) == [["Akira"]]
    assert names(party.id, "' OR 1=1 --", npc=True) == [["Bandit"]]
    assert built == [False, True]


@pytest.mark.parametrize(
    "branch", [bool, lambda key: key == 0, lambda key: key != "", lambda key: key > 0, "{}".format]
)
def test_a_builder_that_branches_on_a_parameter_raises(db, branch):
    @prepared
    def names(key):
        found = Character.objects.filter(pk=key) if branch(key) else Character.objects.all()
        return found.values_list("name")

    with pytest.raises(TypeError):
        names(0)
