"""A campaign, who sits at it, and what is on its table."""

import secrets

from django.db import models
from django.utils import timezone

from rules.core import limits
from rules.core.menu import MENU_KINDS
from rules.core.table import WEATHERS, Table
from sheets.models.parts import choices, in_range, one_to_a_slot
from sheets.models.player import Player


def house_rule(key: str, title: str, why: str, **options: str) -> "models.CharField[str, str]":
    return models.CharField(
        title, max_length=20, choices=options, default=getattr(Table, key), help_text=why
    )


class Campaign(models.Model):
    RANGES = limits.HOUSE_RULES

    name = models.CharField(max_length=limits.NAME_LENGTH)
    solo = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    revision = models.BigIntegerField(default=0)

    hour = models.IntegerField(default=Table.hour)
    weather = models.CharField(max_length=4, choices=choices(WEATHERS), default=Table.weather)
    safe = models.BooleanField("this is a safe place to rest", default=Table.safe)
    market = models.BooleanField("there is a market here", default=Table.market)
    downtime = models.BooleanField(default=False)
    fight_round = models.IntegerField(default=0)
    fight_turn = models.BigIntegerField(default=0)
    attacks_made = models.IntegerField(default=0)

    rest_wait = models.IntegerField(
        "hours between rests",
        default=Table.rest_wait,
        help_text="The book sets no limit, so at 0 a few naps heal anything for free.",
    )
    hospital_fee = models.IntegerField(
        "hospital fee a day",
        default=Table.hospital_fee,
        help_text="Hansatsu, charged for the whole stay on admission.",
    )
    ties = house_rule(
        "ties",
        "ties against the GM",
        "For Tolerance, Fortitude and weather. Never for Control Rolls or attacks.",
        reroll="Both roll again",
        player="The player wins",
        gm="The GM wins",
    )
    drink_hours = house_rule(
        "drink_hours",
        "how long a drink lasts",
        "The book can be read as leaving the drink's bonus off, or as subtracting it.",
        die="The Tolerance die",
        die_minus_bonus="The die less its bonus, at least 1",
    )
    odds_and_evens = house_rule(
        "odds_and_evens",
        "Odds & Evens",
        "How the hourly roll in heat or cold is passed.",
        odd="An odd roll passes",
        even="An even roll passes",
        versus="1D6 against the GM's 1D6",
    )
    weather_pass = house_rule(
        "weather_pass",
        "a passed weather roll",
        "How much of the STA lost to weather comes back.",
        one="Gives back one STA",
        all="Gives back all STA",
    )
    collapse = house_rule(
        "collapse",
        "collapse from weather",
        "When heat exhaustion or frostbite sets in.",
        at_zero="When STA reaches 0",
        below_zero="On a failure with no STA left",
    )
    injury_at_zero = house_rule(
        "injury_at_zero",
        "a new injury at 0 HEA",
        "For one who has survived a Fortitude Test and regained nothing since.",
        death="Death",
        test="Another Fortitude Test",
    )
    control_roll = house_rule(
        "control_roll",
        "the Control Roll",
        "How often a fight's order is rolled.",
        once="Once, at the start",
        each_round="Every round",
    )
    scars = models.BooleanField(
        default=Table.scars, help_text="Each 50 HEA lost to attacks and regained is −1 PhB."
    )
    strict = models.BooleanField(
        default=Table.strict,
        help_text="Only the GM types dice, edits numbers, gives things free or undoes a roll.",
    )

    class Meta:
        constraints = in_range("campaign", limits.HOUSE_RULES | {"hour": limits.GAME_HOUR})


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
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="+")
    slot = models.BigIntegerField(help_text="The character's id.")
    control = models.IntegerField()
    tie_rank = models.IntegerField()
    had_turn = models.BooleanField()
    reactions_used = models.IntegerField()
    dealt = models.BigIntegerField()
    left = models.BooleanField()

    class Meta:
        constraints = [one_to_a_slot("combatant", "campaign")]
