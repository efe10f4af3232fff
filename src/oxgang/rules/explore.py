"""Exploring a hex: trails, clues, finds and secrets."""

from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.dice.source import Dice
from oxgang.errors import Refusal
from oxgang.rules import sight, time
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Scene
from oxgang.world import clock
from oxgang.world.hex import Hex
from oxgang.world.party import Group, plus
from oxgang.world.terrain import Terrain
from oxgang.world.things import Clue, Find, Item, Lead, Secret, Thing, Trail

MEALS = ("food", "water")
DOUBLE_SHARES = ("fuel", "food", "water", "fuel+food", "fuel+water", "food+water")
RESOURCES = ("wildflowers", "honey", "medicinal herbs")
REAGENTS = ("belladonna", "mandrake", "nightshade")
_MOST_CLUE_DICE = 100


class Turn(Struct, frozen=True):
    """What one Turn turned up. `way` is the path table's description of where a trail led."""

    found: tuple[Thing, ...]
    way: str = ""


def roll_turn(
    book: Rulebook, dice: Dice, lead: Lead | None, clues: int, terrain: Terrain, keyed: Secret | None = None
) -> Turn:
    """Follow `lead`, or start afresh, with `clues` in hand. A secret, if one comes up, is the `keyed` one."""
    extra, way = clue_dice(book, clues), ""
    if lead is None:
        outcome = book.roll(dice, "discovery", extra).key
    elif isinstance(lead, Clue):
        outcome = lead.leads_to
    elif book.house.trail_table == "paths":
        path = book.roll(dice, "paths", extra)
        outcome, way = path.key, path.text
    else:
        outcome = book.roll(dice, "trail", extra).key
    match outcome:
        case "trail":
            return Turn((Trail(),), way)
        case "find":
            return Turn((roll_find(book, dice, extra, terrain),), way)
        case "secret":
            return Turn((keyed or roll_secret(book, dice, extra),), way)
    clue = roll_clue(book, dice, extra)
    if clue.leads_to == "find" and book.house.find_at_clue:
        return Turn((clue, roll_find(book, dice, extra, terrain)), way)
    return Turn((clue,), way)


def clue_dice(book: Rulebook, clues: int) -> int:
    return min(clues, _MOST_CLUE_DICE) if book.house.clue_dice == "highest" else 0


def roll_clue(book: Rulebook, dice: Dice, extra: int) -> Clue:
    name = book.roll(dice, "clue").text
    return Clue(name, book.roll(dice, "clue-leads-to", extra if book.house.clue_dice_on_leads else 0, hidden=True).key)


def roll_find(book: Rulebook, dice: Dice, extra: int, terrain: Terrain) -> Find:
    type = book.roll(dice, "find", extra).key
    row = book.roll(dice, "supply" if type == "supply" else "doses", extra)
    if type == "resource":
        shares = [dice.choice("Resource", (*RESOURCES, *terrain.resources))]
    elif type == "reagent":
        shares = [dice.choice("Reagent", (*REAGENTS, *terrain.reagents))]
    elif row.key == "meals":
        shares = [dice.choice("Food or water", MEALS)]
    elif row.key == "double":
        kinds = dice.choice("Supplies", DOUBLE_SHARES).split("+")
        shares = [kinds[0], kinds[-1]]
    else:
        shares = ["fuel"]
    amounts: dict[str, int] = {}
    for what in shares:
        amounts[what] = amounts.get(what, 0) + max(0, dice.amount("Amount", row.amount))
    return Find(type, tuple(Item(what, amount) for what, amount in amounts.items()))


def roll_secret(book: Rulebook, dice: Dice, extra: int) -> Secret:
    name = book.roll(dice, "secret", extra).text
    extra = extra if book.house.clue_dice_on_dangers else 0
    guard = book.roll(dice, "guard", extra, hidden=True).text
    return Secret(name, guard, book.roll(dice, "trap", extra, hidden=True).text)


def clues_in_hand(hex: Hex, group: Group) -> int:
    return sum(gathered <= group.time for gathered in hex.known_clues)


def open_leads(hex: Hex, group: Group) -> list[Lead]:
    """The leads that a group knows of by its own clock, whoever found them."""
    return [lead for lead in hex.leads if lead.known and lead.time <= group.time]


def own_lead(hex: Hex, group: Group) -> Lead | None:
    """The lead that a group follows unless told otherwise: the newest that it found here."""
    own = [lead for lead in open_leads(hex, group) if lead.finder in (group.id, *group.joined)]
    return max(own, key=lambda lead: (lead.time, int(lead.id)), default=None)


def explore(scene: Scene, *, fresh: bool = False, lead_id: str | None = None) -> tuple[Lead | None, Turn]:
    """One Turn for the acting group. Returns the lead that it followed and what it found."""
    world, label = scene.world, scene.group.hex
    scene.noticed += sight.enter(world, label, arriving=False)
    hex = scene.here
    lead = _named_lead(scene, lead_id) if lead_id is not None else None if fresh else own_lead(hex, scene.group)
    keyed = next((thing for thing in hex.things if isinstance(thing, Secret) and thing.waits_for == "explore"), None)
    clues, terrain = clues_in_hand(hex, scene.group), world.book.terrains[hex.terrain]
    turn = roll_turn(world.book, scene.dice, lead, clues, terrain, keyed)
    if lead:
        world.put(hex.without(lead))
    time.spend(scene, time.turn(world.book))
    rewarded = isinstance(turn.found[-1], Find | Secret)
    found = tuple(_keep(scene, thing, spent=rewarded) for thing in turn.found)
    if rewarded:
        spend_clues(scene)
    return lead, Turn(found, turn.way)


def spend_clues(scene: Scene) -> None:
    """All that were gathered in the acting group's hex by its own clock."""
    scene.world.put(replace(scene.here, clues=tuple(hour for hour in scene.here.clues if hour > scene.group.time)))


def _keep(scene: Scene, thing: Thing, *, spent: bool) -> Thing:
    """Put what was found where it belongs: in the pack, or in the hex."""
    world, group = scene.world, scene.group
    if isinstance(thing, Find):
        world.put_group(replace(group, goods=plus(group.goods, {item.what: item.amount for item in thing.items})))
        return thing
    if isinstance(thing, Lead):
        world.party = replace(world.party, last_lead=world.party.last_lead + 1)
        lead = replace(thing, id=str(world.party.last_lead), time=group.time, finder=group.id)
        if isinstance(lead, Clue):
            world.put(replace(scene.here, clues=(*scene.here.clues, group.time)))
        return lead if spent else world.add(group.hex, lead, known=True)
    if thing.keyed:
        return world.change(group.hex, replace(thing, known=True, reveal=""))
    return world.add(group.hex, thing, known=True)


def _named_lead(scene: Scene, lead_id: str) -> Lead:
    shown = {lead.id for lead in scene.shown.hex(scene.group.hex).leads}
    leads = {lead.id: lead for lead in scene.here.leads if lead.id in shown}
    lead = leads.get(lead_id.strip().removeprefix("#"))
    if lead is None:
        fix = f"Follow {words.listing(list(leads), 'or')}." if leads else "It has none: explore afresh."
        raise Refusal(f"There is no open lead {words.quoted(lead_id)} in {scene.group.hex}. {fix}")
    if lead.time > scene.group.time:
        raise Refusal(
            f"Lead {lead.id} is not found until {clock.written(clock.minutes(lead.time))}, and for "
            f"{scene.group.name} it is {clock.written(scene.group.now)}. Wait until then, or explore afresh."
        )
    return lead
