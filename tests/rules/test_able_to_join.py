from rules.fights.fight import able_to_join
from tests.rules.helpers import a_character, a_fight, a_patient, the_dead, the_dying


def test_only_the_free_and_living_who_are_not_yet_in_it_can_join_a_fight():
    table = a_fight(a_character(1), a_character(2))
    table = table.with_characters(a_patient(3), the_dead(4), the_dying(5), a_character(6))
    assert [one.name for one in able_to_join(table)] == ["Fumio"]
    assert able_to_join(table.with_characters(a_character(6, archived=True))) == []
