"""Characters coming and going: made, moved, handed over, deleted. None of it can be undone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.db import transaction

from rules import creation, fight
from rules.character import Character
from rules.dice import Dice, fair_die
from rules.limits import NAME_LENGTH
from rules.menu import STARTER_MENU
from rules.needs import require_not_dying
from rules.refusal import require
from rules.scene import Scene
from rules.table import FIRST_HOUR
from rules.words import duration
from sheets import limits, models, storage
from sheets.access import Member, Seat, permit, require_open, seat_at_campaign
from sheets.journal.writing import Heading, commit
from sheets.operations.locking import lock_campaigns, lock_player
from sheets.operations.tap import Tap

Birth = Callable[[Character, Scene], Character]
PARTY = "party"


def lay_table(player: models.Player, name: str, **settings: object) -> int:
    """A new campaign, with its GM and the starter menu."""
    campaign = models.Campaign.objects.create(name=name, **settings)
    models.Membership.objects.create(campaign=campaign, player_id=player.pk, is_gm=True)
    storage.save_rows(storage.TABLE, "menu", ((campaign.pk, vars(one)) for one in STARTER_MENU))
    return campaign.pk


def clear_table(campaign_id: int) -> None:
    """Delete a campaign that has no characters. Lines of those who have moved on outlive it."""
    models.Line.objects.filter(entry__campaign=campaign_id, character=None).delete()
    models.Entry.objects.filter(campaign=campaign_id, lines=None).delete()
    models.Campaign.objects.filter(pk=campaign_id).delete()


def _lay_home(player: models.Player, hour: int) -> int:
    return lay_table(player, "Playing alone", solo=True, hour=hour)


def permit_creating(seat: Seat, *, npc: bool) -> None:
    permit(seat.is_gm or not npc, "Only the GM adds NPCs.")


def create_character(
    player: models.Player,
    tap: Tap,
    character: Character,
    campaign_id: int | None = None,
    birth: Birth = creation.write_down,
    hour: int = FIRST_HOUR,
    before_entry: Callable[[Seat, Character], None] = lambda seat, character: None,
) -> int:
    """Returns the character's id. With no campaign, they play alone, from `hour`."""

    def create() -> int:
        if campaign_id:
            lock_campaigns(campaign_id)
            seat = seat_at_campaign(player, campaign_id)
            permit_creating(seat, npc=character.npc)
            tap.permit_dice(seat)
            require_room_at(seat, 1)
        else:
            seat = seat_at_campaign(player, _lay_home(player, hour))
        if not character.npc:
            _require_room_with(player.pk)
        new = replace(character, player_id=None if character.npc else player.pk)
        new = storage.insert_character(new, seat.campaign_id, solo=seat.solo)
        before_entry(seat, new)
        with tap.rolling() as dice:
            scene, born = _bear(seat, [new], birth, dice)
        _record_births(seat, scene, born, tap.action or "create")
        return new.id

    with transaction.atomic():
        lock_player(player)
        return tap.once(player, "character", create) or 0


def add_npcs(seat: Seat, npc: Character, count: int) -> int:
    require_room_at(seat, count)
    npc = replace(npc, npc=True, player_id=None, portrait_tag="")
    taken = [one.name for one in seat.table.characters.values()]
    new = [
        storage.insert_character(replace(npc, name=name), seat.campaign_id, solo=False)
        for name in _numbered(npc.name, count, taken)
    ]
    return _record_births(seat, *_bear(seat, new, creation.write_down, Dice()), "create")


def copy_npc(seat: Seat, count: int, hidden: bool) -> int:
    """More of the same, fresh: the stat block and the gear, and none of the wounds."""
    model = seat.character
    require(model.npc, "Only an NPC can be copied.")
    kept = ["hea_max", "ki_max", "hansatsu", "ally", "reacts", "reaction_modifier", "items"]
    kept += ["group", "discipline", "belt", "abilities", *(f"base_{key}" for key in model.base)]
    copy = Character(
        name=re.sub(r" \d+$", "", model.name),
        hea=model.hea_max,
        ki=model.ki_max,
        hidden=hidden,
        **{key: getattr(model, key) for key in kept},
    )
    return add_npcs(seat, copy, count)


def _numbered(name: str, count: int, taken: Sequence[str]) -> list[str]:
    stem = name[: NAME_LENGTH - 5]
    numbers = [
        int(match[1] or 1)
        for other in taken
        if (match := re.fullmatch(re.escape(stem) + r"(?: (\d{1,3}))?", other))
    ]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + count)]


def _bear(
    seat: Seat, new: list[Character], birth: Birth, dice: Dice
) -> tuple[Scene, list[Character]]:
    scene = Scene(replace(seat.table, characters={one.id: one for one in new}), dice)
    return scene, [birth(one, scene) for one in new]


def _record_births(seat: Seat, scene: Scene, born: list[Character], action: str) -> int:
    """A birth has no "before", so it is saved apart from its entry."""
    blanks = scene.table.characters
    storage.save(
        storage.CHARACTER,
        {one.id: storage.diff(storage.CHARACTER, blanks[one.id], one) for one in born},
    )
    scene.table = scene.table.with_characters(*born)
    return commit(seat, scene, scene.table, Heading(action, "A new character", PARTY, final=True))


def require_room_at(seat: Seat, count: int) -> None:
    require(not seat.solo, "That table is for one who plays alone. Found a campaign for company.")
    require_open(seat)
    most = limits.CHARACTERS_PER_CAMPAIGN
    present = models.Character.objects.filter(campaign=seat.campaign_id).count()
    require(present + count <= most, f"A campaign has room for {most} characters.")


def _require_room_with(player_id: int) -> None:
    most = limits.CHARACTERS_PER_ACCOUNT
    held = models.Character.objects.filter(player=player_id).count()
    require(held < most, f"An account has room for {most:,} characters. Delete one first.")


def _seal(seat: Seat, character_id: int, heading: Heading, text: str, *, leaving: bool) -> int:
    """An entry that nothing of this character from before it can be undone past."""
    seat = replace(seat, character_id=character_id).loaded()
    scene = Scene(seat.table, Dice(roller=fair_die))
    after, character = seat.table, scene.tell(seat.character, text, public=True)
    if leaving:
        if character.downtime_hours:
            scene.tell(character, f"{duration(character.downtime_hours)} of downtime go unspent.")
        after = fight.forget_combatant(after, scene, character_id)
        after = after.with_characters(
            replace(character, downtime_hours=0, fight_damage=0, sheltered=False)
        )
    return commit(seat, scene, after, heading._replace(final=True))


def _transfer(character_id: int, old: Seat, new: Seat) -> int:
    leaves = "Stops playing alone." if old.solo else "Leaves the campaign."
    _seal(old, character_id, Heading("leave", "Farewell", PARTY), leaves, leaving=True)
    models.Character.objects.filter(pk=character_id).update(
        campaign=new.campaign_id, waiting_for=None
    )
    joins = "Plays alone now." if new.solo else f"Joins {new.campaign_name}."
    return _seal(new, character_id, Heading("join", "A new table", PARTY), joins, leaving=False)


def send_home(seat: Seat, character_id: int) -> int:
    """Back to their own private table, which is laid now if they never had one."""
    row = models.Character.objects.select_related("player").get(pk=character_id)
    assert row.player
    if not row.home_id:
        row.home_id = _lay_home(row.player, seat.table.hour)
        row.save(update_fields=["home"])
    # Afresh, since sending an earlier one home may have moved the fight on.
    here = seat_at_campaign(seat.player, seat.campaign_id)
    return _transfer(character_id, here, seat_at_campaign(row.player, row.home_id))


def move(seat: Seat, campaign: int | None) -> int | None:
    """Into one of the player's campaigns, or with None back to playing alone."""
    require_not_dying(seat.character)
    sheet = models.Character.objects.filter(pk=seat.character.id)
    if not campaign:
        withdrawn = sheet.exclude(waiting_for=None).update(waiting_for=None)
        require(withdrawn or not seat.solo, f"{seat.character.name} already plays alone.")
        return None if seat.solo else send_home(seat, seat.character.id)
    require(campaign != seat.campaign_id, f"{seat.character.name} is already there.")
    new = seat_at_campaign(seat.player, campaign)
    require_room_at(new, 1)
    lines = models.Line.objects.filter(character=seat.character.id)
    if not new.trusted and lines.exclude(entry__action="create").exists():
        sheet.update(waiting_for=campaign)
        return None
    return _transfer(seat.character.id, seat, new)


def let_in(seat: Seat, character: models.Character, admit: bool) -> int | None:
    """The GM's answer to one who has played elsewhere and waits at a strict table."""
    if not admit:
        models.Character.objects.filter(pk=character.pk).update(waiting_for=None)
        return None
    require_room_at(seat, 1)
    assert character.player
    return _transfer(character.pk, seat_at_campaign(character.player, character.campaign_id), seat)


def hand_over(seat: Seat, member: Member) -> int:
    character = seat.character
    require_not_dying(character)
    require(not character.npc, "An NPC stays with the GM.")
    require(member.id != character.player_id, f"{member.name} already plays {character.name}.")
    _require_room_with(member.id)
    for home_id in models.Campaign.objects.filter(resident=character.id).values_list(
        "pk", flat=True
    ):
        clear_table(home_id)
    # What was written here is the new player's to take along. Other tables' lines are not.
    lines = models.Line.objects.filter(character=character.id, entry__campaign=seat.campaign_id)
    lines.update(player_id=member.id)
    models.Character.objects.filter(pk=character.id).update(player=member.id, waiting_for=None)
    heading = Heading("hand_over", "Handed over", PARTY)
    return _seal(seat, character.id, heading, f"Is now played by {member.name}.", leaving=False)


def delete_character(seat: Seat) -> None:
    """The campaign keeps the lines that were written at it. The rest goes with the sheet."""
    character = seat.character
    lines = models.Line.objects.filter(character=character.id)
    if not seat.solo:
        heading = Heading("delete", "A sheet is deleted", PARTY)
        _seal(seat, character.id, heading, "Is gone.", leaving=True)
    home_id = models.Character.objects.values_list("home", flat=True).get(pk=character.id)
    lines.filter(entry__campaign=None).delete()
    models.Entry.objects.filter(campaign=None, lines=None).delete()
    models.Character.objects.filter(pk=character.id).delete()
    if home_id:
        clear_table(home_id)
