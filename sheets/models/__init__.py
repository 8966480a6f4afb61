from sheets.models.campaign import Campaign, Combatant, Invite, Membership, MenuItem
from sheets.models.character import Character, FavoriteFood, HospitalStay, Item, NamedEffect
from sheets.models.journal import Entry, Line
from sheets.models.keepsakes import Note, Portrait
from sheets.models.player import Player, Receipt, Token

__all__ = [
    "Campaign",
    "Character",
    "Combatant",
    "Entry",
    "FavoriteFood",
    "HospitalStay",
    "Invite",
    "Item",
    "Line",
    "Membership",
    "MenuItem",
    "NamedEffect",
    "Note",
    "Player",
    "Portrait",
    "Receipt",
    "Token",
]
