"""What has to have happened before a request makes sense."""

from collections.abc import Callable
from typing import Any

from benchmarks.client import send_in_process
from benchmarks.filling import photo
from benchmarks.report import expect
from benchmarks.seeding import SHEET, STAT_BLOCK, USUAL, World, sign_up
from nvs_site.accounts.models import Link
from sheets.models import Campaign, Character, Player, Webhook

Situation = Callable[[World], object]


def gm_did(action: str, /, **fields: Any) -> Situation:
    return lambda world: world.at_table(action, **fields)


def party_did(action: str, /, **fields: Any) -> Situation:
    return lambda world: [world.on_sheet(one, action, **fields) for one in world.party]


def after(*steps: Situation) -> Situation:
    return lambda world: [step(world) for step in steps]


as_seeded = after()


def hurt(world: World, amount: int = 5) -> None:
    world.entry_id = world.on_sheet(world.character_id, "damage", amount=amount)["entry"]["id"]


def bandits(world: World, count: int, **changes: Any) -> None:
    fields = STAT_BLOCK | {"name": "Bandit", "hidden": True} | changes
    for made in range(0, count, 10):
        world.at_table("add_npcs", count=min(10, count - made), **fields)
    npcs = Character.objects.filter(campaign=world.campaign_id, npc=True).order_by("pk")
    world.npcs = list(npcs.values_list("pk", flat=True))


def at_a_bandits_sheet(world: World) -> None:
    bandits(world, 1)
    world.character_id = world.npcs[0]


def fight(world: World, onlookers: int = 0) -> None:
    """Bandits against the first six of the party. It is the hero's turn."""
    party = world.party[: USUAL.party]
    bandits(world, world.size.fighters - len(party) + onlookers)
    fighters = [*party, *world.npcs][: world.size.fighters]
    world.at_table("start_fight", characters=fighters)
    heros_turn = Campaign.objects.filter(pk=world.campaign_id, fight_turn=world.character_id)
    for _ in fighters:
        if not heros_turn.exists():
            world.at_table("end_turn")
    expect(heros_turn.exists(), "The hero's turn never came.")


def planned(world: World) -> None:
    """Six bandits who are a fair match for five of the party."""
    world.gm.post("bestiary/import", file=b"Bandit 60/3/1/2/2/2/3/3/1, Club 4")
    world.at_table("plan_encounter", name="Ambush", creatures=[{"name": "Bandit", "count": 6}])


def a_line_of_story(world: World) -> None:
    world.entry_id = world.at_table("story", text="The road is long.")["entry"]["id"]


def slain(world: World) -> None:
    world.on_sheet(world.character_id, "gain", amount=9)
    world.on_sheet(world.character_id, "damage", amount=999, dice=[1, 6])


def chilled(world: World) -> None:
    """Everyone has failed an hour's roll in the cold."""
    world.at_table("weather", weather="cold")
    world.at_table("advance", hours=1, dice=[2] * len(world.party))


def laid_low(world: World) -> None:
    """Everyone has a hangover, a coma and the longest hospital stay ahead of them."""
    for one in world.party:
        hea = world.on_sheet(one, "drink", name="Sake", dice=[1, 2, 4])["character"]["hea"]
        world.on_sheet(one, "damage", amount=hea - 1, attack=False)
        world.on_sheet(one, "admit", dice=[12])


def someone_waits_to_join(world: World) -> None:
    """At a strict table, a character who has played elsewhere needs the GM's word."""
    world.at_table("house_rules", strict=True)
    newcomer = world.player.post("characters", name="Newcomer", **SHEET)["id"]
    world.player.post(f"characters/{newcomer}/actions", action="rest")
    world.player.post(f"characters/{newcomer}/actions", action="move", campaign=world.campaign_id)


def held_by_the_gm(world: World) -> None:
    sheet = f"characters/{world.character_id}/actions"
    world.gm.post(sheet, action="hand_over", member=world.gm.id)
    world.gm.post(sheet, action="played_by", name="Mika")


def claimed(world: World) -> None:
    world.player.post(f"characters/{world.character_id}/actions", action="claim")


def a_note_outlived_its_sheet(world: World) -> None:
    gone = f"characters/{world.player.post('characters', name='Kenji', **SHEET)['id']}/actions"
    world.player.post(gone, action="note", kind="private", version=0, text="The monk is a spy.")
    world.player.post(gone, action="delete")


def has_a_portrait(world: World) -> None:
    world.player.post(f"characters/{world.character_id}/portrait/upload", file=photo())


def exported(world: World) -> None:
    request = world.player.call("GET", f"/api/characters/{world.character_id}/export", {})
    world.file = send_in_process(request).text.encode()


def has_a_webhook(world: World) -> None:
    """Its address is none that the site may call, so nothing is ever sent."""
    Webhook.objects.create(pk=world.campaign_id, url="nowhere", topics="story")


def own_dice(world: World) -> None:
    Player.objects.filter(pk=world.player_id).update(rolls_own_dice=True)


def asked_for_a_die(world: World) -> None:
    """The GM has called on the party for a test, which waits for the hero's die alone."""
    called = world.at_table("attribute_test", attribute="awa", ask=[world.character_id])
    world.waiting_id = called["waiting"]["id"]


def a_stranger(world: World) -> None:
    world.stranger = sign_up("stranger")


def sign_up_link(world: World) -> None:
    world.code = Link.issue(Link.Purpose.SIGNUP).split("/")[-2]


def reset_link(world: World) -> None:
    world.code = Link.issue(Link.Purpose.RESET, Player.objects.get(pk=world.player_id)).split("/")[
        -2
    ]


# An action is timed in the first of these in which the rules accept it.
STOCK: dict[str, Situation] = {
    "hurt": as_seeded,
    "experienced": party_did("gain", resource="experience", amount=99),
    "in a fight": lambda world: fight(world, onlookers=1),
    "in hospital, in downtime": after(
        party_did("admit", dice=[12]), gm_did("grant_downtime", hours=168)
    ),
    "cold": chilled,
    "in water": party_did("enter_water", fast=True),
    "dying": lambda world: hurt(world, 200),
    "a hidden NPC": at_a_bandits_sheet,
    "someone waits to join": someone_waits_to_join,
    "in downtime": gm_did("grant_downtime", hours=168),
    "stopped early by a collapse": after(chilled, gm_did("advance", hours=300)),
    "with a drink in the pack": party_did("buy", name="Sake"),
    "an encounter is planned": planned,
    "an NPC lies dead": after(at_a_bandits_sheet, slain),
    "an NPC on stage": after(at_a_bandits_sheet, lambda w: w.on_sheet(w.character_id, "reveal")),
    "in a session, with a story": after(gm_did("start_session"), a_line_of_story),
    "with a webhook": has_a_webhook,
    "with a portrait": has_a_portrait,
    "held by the GM": held_by_the_gm,
    "claimed": after(held_by_the_gm, claimed),
}
