"""What a dialog's button is off without. Each raises `Refused` if no input could succeed."""

from collections.abc import Callable
from functools import partial

from rules.body import market
from rules.core import needs
from rules.core.character import Character
from rules.core.refusal import require
from rules.core.scene import Scene, refusal_of
from rules.fights import aftermath, attack, encounter, fight
from rules.sheet import gear, purse
from rules.time import clock, downtime, recovering
from sheets.access.seats import Seat, members
from sheets.models import Membership
from sheets.operations.campaigns import require_another_gm

Need = Callable[[Seat, Scene], object]


def nothing(seat: Seat, scene: Scene) -> None:
    pass


def _of_the_character(need: Callable[[Character], None]) -> Need:
    return lambda seat, scene: need(seat.character)


active = _of_the_character(needs.require_active)
living = _of_the_character(needs.require_living)
awake = _of_the_character(needs.require_awake)
appetite = _of_the_character(market.require_appetite)


def as_it_stands(rule: Callable[[Character, Scene], Character]) -> Need:
    """For a rule whose refusals do not depend on what its form asks."""
    return lambda seat, scene: rule(seat.character, scene)


def something_to_buy(seat: Seat, scene: Scene) -> None:
    market.require_appetite(seat.character)
    market.require_market(seat.table)
    affordable = any(
        market.can_buy(seat.character, one) for one in gear.wares(seat.character, seat.table)
    )
    require(
        affordable, f"{seat.character.name} can afford nothing that is on sale.", "Too little money"
    )


def something_to_spend(seat: Seat, scene: Scene) -> None:
    needs.require_living(seat.character)
    held = any(getattr(seat.character, resource) > 0 for resource in purse.RESOURCES)
    require(held or seat.trusted, f"{seat.character.name} has nothing to spend.", "Has nothing")


def a_teammate(seat: Seat, scene: Scene) -> None:
    purse.require_a_giver(seat.character, by_gm=seat.is_gm)
    able = purse.recipients(seat.table, seat.character)
    require(able, "Nobody else in the party could take it.", "Nobody to take it")


def money_and_a_teammate(seat: Seat, scene: Scene) -> None:
    a_teammate(seat, scene)
    require(seat.character.hansatsu > 0, f"{seat.character.name} has no money.", "No money")


def another_member(seat: Seat, scene: Scene) -> None:
    needs.require_not_dying(seat.character)
    require(len(members(seat)) > 1, "Nobody else has a seat. Invite them first.", "Nobody else")


def another_table(seat: Seat, scene: Scene) -> None:
    needs.require_not_dying(seat.character)
    mine = Membership.objects.filter(player=seat.player.pk, campaign__solo=False)
    able = not seat.solo or mine.filter(campaign__archived=False).exists()
    require(able, "You are in no campaign. Open a GM's invite, or found one.", "No campaign")


def a_free_clock(seat: Seat, scene: Scene) -> None:
    clock.require_free_clock(seat.table)


def room_for_downtime(seat: Seat, scene: Scene) -> None:
    downtime.require_room_for_downtime(seat.table)


def two_to_fight(seat: Seat, scene: Scene) -> None:
    fight.require_a_start(seat.table, len(fight.able_to_join(seat.table)))


def one_to_join(seat: Seat, scene: Scene) -> None:
    require(fight.able_to_join(seat.table), "Everyone who can fight is in it.", "Nobody to join")


def a_target(seat: Seat, scene: Scene) -> None:
    attack.require_a_target(seat.table, by_player=not seat.is_gm)


def a_turn(seat: Seat, scene: Scene) -> None:
    fight.whose_turn(seat.table)


def another_gm(seat: Seat, scene: Scene) -> None:
    require_another_gm(seat, seat.player.pk)


def someone_hungry(seat: Seat, scene: Scene) -> None:
    able = (one for one in seat.table.characters.values() if one.on_the_clock and one.awake)
    require(any(not one.stay for one in able), "Nobody can eat or drink.", "Nobody can")


def a_party_to_feed(seat: Seat, scene: Scene) -> None:
    someone_hungry(seat, scene)
    require(any(one.kind == "dish" for one in seat.table.menu), "The menu has no dish.", "No dish")


def a_party_and_a_free_clock(seat: Seat, scene: Scene) -> None:
    clock.require_free_clock(seat.table)
    a_party(seat, scene)


def _a_way_to_recover(seat: Seat, rule: Callable[..., object]) -> None:
    """The hospital is tried first, since it is the quicker to say yes. Rest gives the reason."""
    for way in reversed(recovering.WAYS):
        if not (refusal := refusal_of(seat.table, partial(rule, way=way))):
            return
    assert refusal
    raise refusal


def a_party_to_heal(seat: Seat, scene: Scene) -> None:
    a_party_and_a_free_clock(seat, scene)
    party = seat.table.party
    require(any(one.hurt or one.collapse for one in party), "Nobody is hurt.", "Nobody is hurt")
    _a_way_to_recover(seat, partial(recovering.recover, seat.table, characters=party, hours=1))


def hours_to_heal_in(seat: Seat, scene: Scene) -> None:
    _a_way_to_recover(seat, partial(downtime.recover, seat.table, character=seat.character))


def hours_to_spend(seat: Seat, scene: Scene) -> None:
    downtime.require_downtime(seat.character)


def a_downtime_to_end(seat: Seat, scene: Scene) -> None:
    downtime.require_an_end(seat.table)


def a_fight(seat: Seat, scene: Scene) -> None:
    fight.require_fight(seat.table)


def a_party_to_fight(seat: Seat, scene: Scene) -> None:
    party = encounter.ready_party(seat.table)
    require(party or seat.table.fight_round, "Nobody in the party can fight.", "No party")
    fight.require_a_start(seat.table, len(party) + 1)


def a_party(seat: Seat, scene: Scene) -> None:
    require(seat.table.party, "There is no party yet.", "No party")


def a_body(seat: Seat, scene: Scene) -> None:
    aftermath.require_lootable(seat.character)
    a_party(seat, scene)


def an_npc_who(rule: Callable[[Character, Scene], Character]) -> Need:
    def need(seat: Seat, scene: Scene) -> None:
        npcs = (one for one in seat.table.characters.values() if one.npc)
        able = any(not refusal_of(seat.table, partial(rule, one)) for one in npcs)
        require(able, "There is no NPC for whom this can be done.", "No such NPC")

    return need


def someone_awake(seat: Seat, scene: Scene) -> None:
    able = (one for one in seat.table.characters.values() if one.awake and not one.archived)
    require(any(able), "Nobody is awake to be tested.", "Nobody awake")
