"""A character and the lists on their sheet. The columns mirror `rules.character`."""

from django.db import models

from rules.body.timers import FIELD_RANGES
from rules.core import limits
from rules.core.belongings import BODY_PARTS, ITEM_KINDS, STAY_ENDINGS
from rules.core.character import COLLAPSES, WATERS
from rules.core.limits import NAME_LENGTH, WITHHELD_FOODS_TEXT
from sheets.limits import ABILITIES_TEXT, SHORT_TEXT
from sheets.models.campaign import Campaign
from sheets.models.parts import choices, in_range, one_to_a_slot
from sheets.models.player import Player


class Character(models.Model):
    RANGES = limits.CHARACTER | FIELD_RANGES

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="characters")
    # The private table of one who plays alone. It waits for them while they are in a campaign.
    home = models.OneToOneField(Campaign, models.SET_NULL, null=True, related_name="resident")
    # A strict campaign whose GM has yet to let them in.
    waiting_for = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="waiting")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="characters")
    # Who plays a character that a GM holds: one who has yet to claim it, or has no phone.
    played_by = models.CharField(max_length=NAME_LENGTH, blank=True)
    # A member who has asked to have it, until a GM answers.
    claimed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="claims")
    portrait_tag = models.CharField(max_length=16, blank=True)
    # Goes up with a change that may show on this sheet alone.
    revision = models.BigIntegerField(default=0)

    name = models.CharField(max_length=NAME_LENGTH)
    hea = models.IntegerField("HEA")
    hea_max = models.IntegerField("maximum HEA")
    ki = models.IntegerField(default=0)
    ki_max = models.IntegerField("maximum Ki", default=0)
    hansatsu = models.IntegerField(default=0)
    base_car = models.IntegerField("CAR")
    base_phb = models.IntegerField("PhB")
    base_mov = models.IntegerField("MOV")
    base_awa = models.IntegerField("AWA")
    base_def = models.IntegerField("DEF")
    base_str = models.IntegerField("STR")
    base_sta = models.IntegerField("STA")
    base_ste = models.IntegerField("STE")

    group = models.CharField(max_length=NAME_LENGTH, blank=True)
    discipline = models.CharField(max_length=NAME_LENGTH, blank=True)
    belt = models.CharField(max_length=NAME_LENGTH, blank=True)
    first_quirk = models.CharField(max_length=SHORT_TEXT, blank=True)
    second_quirk = models.CharField(max_length=SHORT_TEXT, blank=True)
    abilities = models.TextField(max_length=ABILITIES_TEXT, blank=True)
    experience = models.IntegerField(default=0)
    fame = models.IntegerField(default=0)
    infamy = models.IntegerField(default=0)

    npc = models.BooleanField("NPC", default=False)
    ally = models.BooleanField("an ally of the party", default=False)
    hidden = models.BooleanField("hidden until revealed", default=False)
    reacts = models.BooleanField("reacts when attacked", default=True)
    reaction_modifier = models.IntegerField("Reaction modifier", default=0)
    reward_experience = models.IntegerField("reward in experience", default=0)
    reward_ki = models.IntegerField("reward in Ki", default=0)
    archived = models.BooleanField(default=False)

    dead = models.BooleanField(default=False)
    dying = models.BooleanField(default=False)
    intoxication = models.IntegerField(default=0)
    downtime_hours = models.IntegerField(default=0)
    sheltered = models.BooleanField(default=False)
    weather_loss = models.IntegerField(default=0)
    collapse = models.CharField(max_length=20, choices=choices(COLLAPSES.values()), blank=True)
    water = models.CharField(max_length=20, choices=choices(WATERS), blank=True)
    water_drag = models.IntegerField(default=0)
    water_cover = models.IntegerField(default=0)
    attack_wounds = models.IntegerField(default=0)
    mended_wounds = models.IntegerField(default=0)
    scars = models.IntegerField(default=0)
    fight_damage = models.IntegerField(default=0)
    withheld_foods = models.TextField(max_length=WITHHELD_FOODS_TEXT, blank=True)

    class Meta:
        constraints = [
            *in_range("character", limits.CHARACTER | FIELD_RANGES),
            models.CheckConstraint(
                condition=models.Q(hea__lte=models.F("hea_max"), ki__lte=models.F("ki_max")),
                name="character_within_maximums",
            ),
            models.CheckConstraint(
                condition=models.Q(npc=True, player=None)
                | models.Q(npc=False, hidden=False, player__isnull=False),
                name="an_npc_or_a_players",
            ),
        ]


# A column for each timer, so that a new one is written down once.
for _field in FIELD_RANGES:
    models.IntegerField(default=0).contribute_to_class(Character, _field)


class OnASheet(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, db_index=False)
    slot = models.IntegerField()

    class Meta:
        abstract = True


class FavoriteFood(OnASheet):
    RANGES = limits.FAVORITE_FOOD

    name = models.CharField(max_length=NAME_LENGTH)
    number = models.IntegerField(help_text="Added to 1D6 for the HEA that it gives.")
    price = models.IntegerField(default=0)
    on_sale = models.BooleanField(default=True)

    class Meta:
        default_related_name = "favorite_foods"
        constraints = [
            one_to_a_slot("favorite", "character"),
            *in_range("favorite", limits.FAVORITE_FOOD),
        ]


class HospitalStay(OnASheet):
    RANGES = limits.HOSPITAL_STAY

    started_hour = models.IntegerField()
    days = models.IntegerField()
    fee = models.IntegerField()
    hours_left = models.IntegerField()
    ended = models.CharField(max_length=10, choices=choices(STAY_ENDINGS), blank=True)

    class Meta:
        default_related_name = "hospital_stays"
        constraints = [one_to_a_slot("stay", "character"), *in_range("stay", limits.HOSPITAL_STAY)]


class NamedEffect(OnASheet):
    RANGES = limits.NAMED_EFFECT

    name = models.CharField(max_length=NAME_LENGTH)
    change_car = models.IntegerField("CAR", default=0)
    change_phb = models.IntegerField("PhB", default=0)
    change_mov = models.IntegerField("MOV", default=0)
    change_awa = models.IntegerField("AWA", default=0)
    change_def = models.IntegerField("DEF", default=0)
    change_str = models.IntegerField("STR", default=0)
    change_sta = models.IntegerField("STA", default=0)
    change_ste = models.IntegerField("STE", default=0)
    own_actions = models.IntegerField("own Actions", default=0)
    own_reactions = models.IntegerField("own Reactions", default=0)
    attackers = models.IntegerField("attackers' Actions", default=0)
    hours = models.IntegerField(default=0, help_text="0 lasts until it is removed.")
    rounds = models.IntegerField(default=0, help_text="In a fight, in place of hours.")

    class Meta:
        default_related_name = "named_effects"
        constraints = [
            one_to_a_slot("effect", "character"),
            *in_range("effect", limits.NAMED_EFFECT),
        ]


class Item(OnASheet):
    RANGES = limits.ITEM

    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=choices(ITEM_KINDS), default="gear")
    quantity = models.IntegerField(default=1)
    weight = models.IntegerField(default=0, help_text="Of one, in tenths.")
    attack_points = models.IntegerField("Attack Points", default=0)
    ki_cost = models.IntegerField("Ki cost", default=0)
    rating = models.IntegerField(default=0, help_text="Damage that it stops.")
    body_part = models.CharField(
        "guards the", max_length=5, choices=choices(BODY_PARTS), default="chest"
    )
    worn = models.BooleanField(default=False)
    wards = models.CharField("keeps off", max_length=4, choices=choices(COLLAPSES), blank=True)
    hea = models.IntegerField("HEA", default=0)
    tolerance_sides = models.IntegerField(default=0)
    tolerance_bonus = models.IntegerField(default=0)
    note = models.CharField(max_length=SHORT_TEXT, blank=True)

    class Meta:
        default_related_name = "items"
        constraints = [one_to_a_slot("item", "character"), *in_range("item", limits.ITEM)]
