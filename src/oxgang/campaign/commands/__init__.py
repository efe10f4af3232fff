"""Every command, as data. Each makes one log entry, which one undo takes back."""

from oxgang.campaign.commands.base import Command
from oxgang.campaign.commands.contents import Edit, Hide, Key, Note, Remove, Show, Stock
from oxgang.campaign.commands.give import Give
from oxgang.campaign.commands.land import AddTerrain, Draw, Grow, NameHex, Paint, SetRules
from oxgang.campaign.commands.party import Members, Pack, Place, Rename
from oxgang.campaign.commands.play import Camp, Explore, GoIn, Join, Journal, Move, Split, Survey, Wait, Weather
from oxgang.campaign.commands.tables import Attach, Detach, RemoveTables, ResetTables, SetTable

__all__ = [
    "AddTerrain",
    "Attach",
    "Camp",
    "Command",
    "Detach",
    "Draw",
    "Edit",
    "Explore",
    "Give",
    "GoIn",
    "Grow",
    "Hide",
    "Join",
    "Journal",
    "Key",
    "Members",
    "Move",
    "NameHex",
    "Note",
    "Pack",
    "Paint",
    "Place",
    "Remove",
    "RemoveTables",
    "Rename",
    "ResetTables",
    "SetRules",
    "SetTable",
    "Show",
    "Split",
    "Stock",
    "Survey",
    "Wait",
    "Weather",
]

Playing = (
    Survey
    | Explore
    | Move
    | Wait
    | Camp
    | Weather
    | Split
    | Join
    | Give
    | GoIn
    | Journal
    | Place
    | Pack
    | Members
    | Rename
)
Preparing = Paint | NameHex | Draw | Grow | AddTerrain | SetRules | Key | Note | Stock | Edit | Remove | Show | Hide
