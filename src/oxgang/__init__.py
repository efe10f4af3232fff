"""Oxgang runs a hex crawl. docs/python.md is the guide to what is exported here."""

from oxgang.campaign import commands
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.entry import Entry
from oxgang.campaign.odds import odds
from oxgang.campaign.players import JournalEntry, KnownHex, PlayersView
from oxgang.campaign.referee import HexView
from oxgang.campaign.rolling import roll
from oxgang.campaign.sighting import Sighting
from oxgang.dice.source import Roll
from oxgang.errors import NeedDie, Refusal, Stale
from oxgang.grid.grid import Grid
from oxgang.world.things import Clue, Encounter, Find, Road, Secret, Site, Trail, Water

__all__ = [
    "Campaign",
    "Clue",
    "Encounter",
    "Entry",
    "Find",
    "Grid",
    "HexView",
    "JournalEntry",
    "KnownHex",
    "NeedDie",
    "PlayersView",
    "Refusal",
    "Road",
    "Roll",
    "Secret",
    "Sighting",
    "Site",
    "Stale",
    "Trail",
    "Water",
    "commands",
    "odds",
    "roll",
]
