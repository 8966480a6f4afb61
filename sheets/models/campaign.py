"""A campaign, who sits at it, and what is on its table."""

import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from rules.core import limits
from rules.core.house_rules import WORDINGS
from rules.core.menu import MENU_KINDS
from rules.core.table import WEATHERS, Table
from sheets.limits import LARGEST_ID
from sheets.models.parts import choices, in_range, one_to_a_slot
from sheets.models.player import Player


def house_rule(name: str) -> dict[str, Any]:
    title, why, _ = WORDINGS[name]
    return {"verbose_name": title, "help_text": why, "default": getattr(Table, name)}


def one_of(name: str) -> dict[str, Any]:
    return house_rule(name) | {"max_length": 20, "choices": WORDINGS[name].options}


AN_ID = (0, LARGEST_ID)


class Campaign(models.Model):
    RANGES = limits.HOUSE_RULES | {
        "hour": limits.GAME_HOUR,
        "fight_round": limits.TALLY,
        "fight_turn": AN_ID,
        "attacks_made": limits.TALLY,
        "trip_hours": limits.TIMER,
        "march": limits.MARCH_HOURS,
    }

    name = models.CharField(max_length=limits.NAME_LENGTH)
    solo = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # Nobody has a seat at it any more, and it waits to be swept away.
    abandoned = models.BooleanField(default=False)
    # Some action waits for dice. It saves every page from looking.
    awaits_dice = models.BooleanField(default=False)
    # Each goes up with a change that may show: to a GM, to a player, and on every sheet.
    gm_revision = models.BigIntegerField(default=0)
    revision = models.BigIntegerField(default=0)
    sheets_revision = models.BigIntegerField(default=0)

    hour = models.IntegerField(default=Table.hour)
    weather = models.CharField(max_length=4, choices=choices(WEATHERS), default=Table.weather)
    safe = models.BooleanField("this is a safe place to rest", default=Table.safe)
    market = models.BooleanField("there is a market here", default=Table.market)
    downtime = models.BooleanField(default=False)
    fight_round = models.IntegerField(default=0)
    fight_turn = models.BigIntegerField(default=0)
    attacks_made = models.IntegerField(default=0)

    trip = models.CharField(max_length=8, default=Table.trip)
    trip_hours = models.IntegerField(default=0)
    trip_party = models.TextField(blank=True, default="")
    march = models.IntegerField(default=Table.march)
    camp_sheltered = models.BooleanField(default=Table.camp_sheltered)
    camp_eat = models.CharField(max_length=4, default=Table.camp_eat)
    camp_rest = models.BooleanField(default=Table.camp_rest)

    rest_wait = models.IntegerField(**house_rule("rest_wait"))
    hospital_fee = models.IntegerField(**house_rule("hospital_fee"))
    ties = models.CharField(**one_of("ties"))
    drink_hours = models.CharField(**one_of("drink_hours"))
    odds_and_evens = models.CharField(**one_of("odds_and_evens"))
    weather_pass = models.CharField(**one_of("weather_pass"))
    collapse = models.CharField(**one_of("collapse"))
    injury_at_zero = models.CharField(**one_of("injury_at_zero"))
    control_roll = models.CharField(**one_of("control_roll"))
    scars = models.BooleanField(**house_rule("scars"))
    strict = models.BooleanField(**house_rule("strict"))

    class Meta:
        constraints = in_range("campaign", limits.HOUSE_RULES | {"hour": limits.GAME_HOUR})
        indexes = [
            models.Index(fields=["id"], condition=models.Q(abandoned=True), name="to_be_swept")
        ]


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    seen_revision = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "player"], name="one_seat_each")]


def invite_code() -> str:
    return secrets.token_urlsafe(16)


class InviteQuerySet(models.QuerySet["Invite"]):
    def live(self) -> "InviteQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    # Not hashed: the GM shows the same link and QR code to one latecomer after another.
    code = models.CharField(max_length=32, unique=True, default=invite_code)
    expires_at = models.DateTimeField()

    objects = InviteQuerySet.as_manager()


class MenuItem(models.Model):
    RANGES = limits.MENU_ITEM

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="menu")
    slot = models.IntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    kind = models.CharField(max_length=5, choices=choices(MENU_KINDS))
    price = models.IntegerField(default=0)
    hea = models.IntegerField("HEA", default=0)
    tolerance_sides = models.IntegerField(default=0)
    tolerance_bonus = models.IntegerField(default=0)
    on_sale = models.BooleanField(default=True)
    sample = models.BooleanField(default=False)

    class Meta:
        constraints = [one_to_a_slot("menu", "campaign"), *in_range("menu", limits.MENU_ITEM)]


class Combatant(models.Model):
    RANGES = {
        **dict.fromkeys(("slot", "target", "dealt", "took"), AN_ID),
        **dict.fromkeys(("tie_rank", "reactions_used"), limits.TALLY),
        "control": (0, 12),
        "damage": (0, limits.AMOUNT[1]),
    }

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="+")
    slot = models.BigIntegerField(help_text="The character's id.")
    control = models.IntegerField()
    tie_rank = models.IntegerField()
    had_turn = models.BooleanField()
    reactions_used = models.IntegerField()
    dealt = models.BigIntegerField()
    left = models.BooleanField()
    gone_as = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    took = models.BigIntegerField(default=0)
    target = models.BigIntegerField(default=0)
    weapon = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    technique = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    thrown = models.BooleanField(default=False)
    aim = models.CharField(max_length=5, default="chest")
    damage = models.IntegerField(default=0)

    class Meta:
        constraints = [one_to_a_slot("combatant", "campaign")]


class Step(models.Model):
    """A promotion that the GM has entered, for all of its group."""

    RANGES = limits.STEP

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="+")
    slot = models.IntegerField()
    group = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    belt = models.CharField(max_length=limits.NAME_LENGTH)
    experience = models.IntegerField("cost in experience")
    hea = models.IntegerField("HEA", default=0)
    ki = models.IntegerField(default=0)
    change_car = models.IntegerField("CAR", default=0)
    change_phb = models.IntegerField("PhB", default=0)
    change_mov = models.IntegerField("MOV", default=0)
    change_awa = models.IntegerField("AWA", default=0)
    change_def = models.IntegerField("DEF", default=0)
    change_str = models.IntegerField("STR", default=0)
    change_sta = models.IntegerField("STA", default=0)
    change_ste = models.IntegerField("STE", default=0)

    class Meta:
        constraints = [one_to_a_slot("step", "campaign"), *in_range("step", limits.STEP)]
