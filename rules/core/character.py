"""A character's state, and what can be read off it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core.belongings import RESTRAINED, FavoriteFood, HospitalStay, Item, NamedEffect
from rules.core.limits import ATTRIBUTES
from rules.core.rows import named

COLLAPSES = {"heat": "heat_exhaustion", "cold": "frostbite"}
WATERS = ("calm", "fast", "deep", "fast and deep")


class Effect(NamedTuple):
    """Why attributes differ from their base, and until when."""

    name: str
    changes: dict[str, int]
    hours: int = 0
    until: str = ""  # in words, where no timer ends it
    given: bool = False  # by name, and so perhaps the namesake of one that the rules give


@dataclass(frozen=True, kw_only=True)
class Character:
    id: int = 0
    player_id: int | None = None
    played_by: str = ""  # a name, while a GM holds the character for someone
    claimed_by_id: int | None = None
    portrait_tag: str = ""

    name: str
    hea: int
    hea_max: int
    ki: int = 0
    ki_max: int = 0
    hansatsu: int = 0
    base_car: int = 0
    base_phb: int = 0
    base_mov: int = 0
    base_awa: int = 0
    base_def: int = 0
    base_str: int = 0
    base_sta: int = 0
    base_ste: int = 0

    group: str = ""
    discipline: str = ""
    belt: str = ""
    first_quirk: str = ""
    second_quirk: str = ""
    abilities: str = ""
    experience: int = 0
    fame: int = 0
    infamy: int = 0

    npc: bool = False
    ally: bool = False
    hidden: bool = False
    reacts: bool = True
    reaction_modifier: int = 0
    reward_experience: int = 0  # for beating it
    reward_ki: int = 0
    archived: bool = False

    dead: bool = False
    dying: bool = False
    coma_hours: int = 0  # until the next day's recovery; 0 when not in a coma
    knockout_hours: int = 0
    intoxication: int = 0
    intoxication_hours: int = 0
    rest_wait_hours: int = 0
    downtime_hours: int = 0
    sheltered: bool = False
    weather_loss: int = 0
    collapse: str = ""
    water: str = ""
    water_drag: int = 0  # off MOV
    water_cover: int = 0  # off AWA, onto STE
    attack_wounds: int = 0  # HEA lost to attacks and not yet regained
    mended_wounds: int = 0  # regained since the last scar
    scars: int = 0
    # Here and not with the fight, so that one player's wound blocks no other's undo.
    fight_damage: int = 0
    # Favorite foods that the GM had off sale when they left the sheet, one to a line.
    withheld_foods: str = ""

    favorite_foods: tuple[FavoriteFood, ...] = ()
    hospital_stays: tuple[HospitalStay, ...] = ()
    named_effects: tuple[NamedEffect, ...] = ()
    items: tuple[Item, ...] = ()

    @property
    def in_coma(self) -> bool:
        return self.coma_hours > 0

    @property
    def awake(self) -> bool:
        return not (self.dead or self.dying or self.coma_hours or self.knockout_hours)

    @property
    def hurt(self) -> bool:
        return self.hea < self.hea_max

    @property
    def on_the_clock(self) -> bool:
        return not (self.dead or self.archived)

    @property
    def enemy(self) -> bool:
        return self.npc and not self.ally

    @property
    def stay(self) -> HospitalStay | None:
        """The hospital stay under way."""
        stays = self.hospital_stays
        return stays[-1] if stays and not stays[-1].ended else None

    @property
    def carried(self) -> int:
        """Weight, in tenths."""
        return sum(item.weight * item.quantity for item in self.items)

    @property
    def throwing_range(self) -> int:
        return self.effective["str"] + self.effective["awa"]

    def exposed_to(self, weather: str) -> bool:
        """A hidden NPC is off stage, and so always sheltered."""
        indoors = self.sheltered or self.hidden or self.stay
        return weather != "mild" and not indoors and weather not in self.dressed_for

    def suffers(self, condition: str) -> bool:
        return named(self.named_effects, condition) is not None

    @cached_property
    def stamina(self) -> int:
        """STA, but for what the weather has taken."""
        return max(0, self.base_sta + sum(effect.change_sta for effect in self.named_effects))

    @cached_property
    def dressed_for(self) -> frozenset[str]:
        return frozenset(item.wards for item in self.items if item.worn)

    @cached_property
    def base(self) -> dict[str, int]:
        return {key: getattr(self, f"base_{key}") for key in ATTRIBUTES}

    @cached_property
    def effective(self) -> dict[str, int]:
        return self._base_with(self.effects)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        if self.dead:
            return ()
        effects = tuple(self._plain_effects())
        # The load and a collapse take from whatever MOV the other effects leave.
        if self.items:
            now = self._base_with(effects)
            slowed = min(self.carried // 10 - now["car"], now["mov"] - 1)
            if slowed > 0:
                effects += (Effect("Load", {"mov": -slowed}, until="until lighter"),)
        if self.collapse:
            name = self.collapse.replace("_", " ").capitalize()
            left = self._base_with(effects)["mov"]
            effects += (Effect(name, {"mov": -left} if left else {}, until="until treated"),)
        return effects

    @cached_property
    def conditions(self) -> tuple[str, ...]:
        """Gravest first."""
        if self.dead:
            return ("dead",)
        drunk = self.intoxication and self.effective["awa"] <= 1
        present = {
            "dying": self.dying,
            "coma": self.in_coma,
            self.collapse: self.collapse,
            "knocked_out": self.knockout_hours,
            "drunk" if drunk else "tipsy": self.intoxication,
            "in_hospital": self.stay,
        }
        return tuple(name for name, applies in present.items() if applies)

    def _base_with(self, effects: tuple[Effect, ...]) -> dict[str, int]:
        values = dict(self.base)
        for effect in effects:
            for key, change in effect.changes.items():
                values[key] += change
        return {key: max(0, value) for key, value in values.items()}

    def _plain_effects(self) -> Iterator[Effect]:
        if self.intoxication:
            changes = dict.fromkeys(("mov", "awa", "def"), -self.intoxication)
            yield Effect("Alcohol", changes, self.intoxication_hours)
        if self.weather_loss:
            until = "until treated" if self.collapse else "until sheltered"
            yield Effect("Weather", {"sta": -self.weather_loss}, until=until)
        if self.water_drag:
            changes = {"mov": -self.water_drag}
            if self.water_cover:
                changes |= {"awa": -self.water_cover, "ste": self.water_cover}
            yield Effect("Water", changes, until="until ashore")
        if self.scars:
            yield Effect("Scars", {"phb": -self.scars}, until="for good")
        restrained = self.suffers(RESTRAINED)
        for effect in self.named_effects:
            changes = effect.changes
            if restrained and effect.change_mov > 0:
                del changes["mov"]
            yield Effect(effect.name, changes, effect.hours, effect.until, given=True)
