from sheets.models.bestiary import BestiaryEntry
from sheets.models.campaign import Campaign, Combatant, Invite, Membership, MenuItem, Step
from sheets.models.character import Character, FavoriteFood, HospitalStay, Item, NamedEffect
from sheets.models.chronicle import GameSession, Words
from sheets.models.encounter import Encounter, EncounterCreature
from sheets.models.journal import Entry, Line
from sheets.models.notes import Note, OwnNote
from sheets.models.player import Player, Receipt, Token
from sheets.models.portrait import Portrait
from sheets.models.waiting import Presence, Waiting
from sheets.models.webhook import Notice, Webhook

__all__ = [
    "BestiaryEntry",
    "Campaign",
    "Character",
    "Combatant",
    "Encounter",
    "EncounterCreature",
    "Entry",
    "FavoriteFood",
    "GameSession",
    "HospitalStay",
    "Invite",
    "Item",
    "Line",
    "Membership",
    "MenuItem",
    "NamedEffect",
    "Note",
    "Notice",
    "OwnNote",
    "Player",
    "Portrait",
    "Presence",
    "Receipt",
    "Step",
    "Token",
    "Waiting",
    "Webhook",
    "Words",
]
