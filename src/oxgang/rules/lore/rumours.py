"""Rumours. A false one is made by way of a real place too, so that nothing in its form gives it away."""

from collections.abc import Iterator

from msgspec.structs import replace

from oxgang.errors import Refusal
from oxgang.rules.lore import dealing, decks, subjects, tags
from oxgang.rules.lore.dealing import Chance
from oxgang.rules.lore.teller import Teller, recipes
from oxgang.rules.scene import World
from oxgang.rules.survey import roll_site
from oxgang.world.hex import Hex
from oxgang.world.subject import REACH, Fact, Rumour, Subject
from oxgang.world.things import Site

_TRUTHS = ("true",) * 6 + ("wrong place", "wrong thing", "nothing")
_VERDICTS = {
    "true": "True. It is about {}.",
    "wrong place": "The wrong place. It is about {}, which is not within the ring.",
    "wrong thing": "The wrong thing. The ring does hold {}, but not as told.",
    "nothing": "There is nothing behind it.",
}
_CHOICE_OF_NEAREST = 6


def told_at(world: World, site: Subject) -> list[Subject]:
    """The rumours of a settlement, heard or not."""
    return [child for child in subjects.children(world, site) if child.rumour]


def unfound(world: World, label: str) -> Iterator[tuple[str, Site]]:
    """The sites round a hex that the party has neither found nor heard a rumour of, nearest first."""
    for hex in outward(world, label):
        for site in hex.things:
            if isinstance(site, Site) and site.waits_for:
                of_it = subjects.under(world, f"rumours of {site.subject}")
                if not any(rumour.found for rumour in of_it):
                    yield hex.label, site


def outward(world: World, label: str) -> list[Hex]:
    hexes = [hex for near in world.grid.within(label, REACH) if near != label and (hex := world.get(near))]
    return sorted(hexes, key=lambda hex: world.grid.distance(label, hex.label))


def lay_in(teller: Teller, site: Subject, count: int) -> None:
    """Give a settlement up to `count` more rumours, of named places near by that it has none of."""
    world = teller.world
    assert site.hex is not None
    for _ in range(count):
        chance = teller.chance(site.id, "rumour", len(told_at(world, site)))
        named = [
            target
            for near in teller.nearby(site.hex).sites
            if near.site.waits_for == "survey" and (target := subjects.get(world, near.site.subject))
            if not any(one.parent == site.id for one in subjects.under(world, f"rumours of {target.id}"))
        ]
        if not named:
            return
        fresh = [target for target in named if not subjects.listed(world, f"rumours of {target.id}")] or named
        people = [
            one
            for one in subjects.children(world, site)
            if one.kind == "person" and one.hex == site.hex and subjects.is_about(one)
        ]
        target = chance.pick(fresh[: _CHOICE_OF_NEAREST * 2])
        make(teller, chance, site.hex, target, chance.pick(people) if people else None, site)


def make(
    teller: Teller,
    chance: Chance,
    label: str,
    target: Subject,
    speaker: Subject | None,
    site: Subject | None = None,
    news: str = "",
) -> Subject:
    """A rumour told in the hex `label`, not yet heard, that is of `target` or seems to be of somewhere like it.

    `news` is its words, if it is of something that has just happened there.
    """
    world, grid = teller.world, teller.world.grid
    real = subjects.things_of(world, target)[0][1]
    assert isinstance(real, Site) and target.hex is not None
    truth, spot, about = chance.pick(_TRUTHS), target.hex, target.name
    if news and truth != "true":
        truth = "true" if target.found else "wrong place"
    if truth in ("wrong place", "nothing"):
        far = grid.distance(label, spot)
        unsurveyed = [hex for hex in outward(world, label) if not (hex.surveyed or world.is_water(hex))]
        decoys = [hex.label for hex in unsurveyed if grid.distance(hex.label, spot) > 2]
        decoys = [there for there in decoys if grid.distance(label, there) == far] or decoys
        truth, spot = (truth, chance.pick(decoys)) if decoys else ("true", spot)
    seeming, line = real, news or target.lines.get("rumour", "").replace(target.link, "{place}")
    if truth in ("wrong thing", "nothing"):
        seeming = _another(world, chance, real, same_kind=truth == "wrong thing")
        line = line and _borrowed(world, chance, spot, seeming)
    its = tags.of_thing(world, spot, seeming)
    if truth == "nothing":
        about = teller.unused_name(its, chance)
    noun = "lair" if seeming.category == "lair" else seeming.name
    line = line or teller.word("rumour", chance, *its) or "There is more to {place} than they will tell you."
    said = subjects.reading(world, teller.filled(line, chance, place=about, site=noun), target.hex)
    centre = chance.pick([near for near in grid.neighbours(spot).values() if world.get(near)])
    ring = tuple(near for near in grid.within(centre, 1) if world.get(near))
    real_one = None if truth == "nothing" else target.id
    facts = (
        Fact("words", f"“{said}” So says {speaker.link if speaker else 'someone met on the way'}.", "seen"),
        Fact("truth", _VERDICTS[truth].format(target.link)),
    )
    rumour = teller.new(
        "rumour",
        centre,
        f"Talk of {subjects.in_sentence(about)}",
        facts=facts,
        rumour=Rumour(about, ring, true=truth == "true", target=real_one),
        parent=site.id if site else "",
        part="rumours" if site else "",
    )
    _file(world, rumour)
    return rumour


def retell(teller: Teller, old: Subject, salt: str) -> None:
    """Put another rumour from the same mouth in the place of `old`, which keeps its id."""
    world, chance = teller.world, teller.chance(old.id, salt)
    speaker = next((one for id in old.links() if (one := subjects.get(world, id)) and one.kind == "person"), None)
    label = (speaker and speaker.hex) or old.hex
    assert label is not None
    targets = [target for _, site in unfound(world, label) if (target := subjects.get(world, site.subject))]
    if not targets:
        raise Refusal("No other place near by is left to tell of. Rewrite the rumour instead, or stock more hexes.")
    new = make(teller, chance, label, chance.pick(targets[:_CHOICE_OF_NEAREST]), speaker)
    subjects.remove(world, new.id)
    _file(world, subjects.change(world, old.id, name=new.name, hex=new.hex, facts=new.facts, rumour=new.rumour))
    if old.found:
        subjects.find(world, old.id)


def settle(world: World, touched: set[str]) -> None:
    """Settle each rumour whose place has just been found, or whose ring has just been gone over to its last hex."""
    for subject in subjects.under(world, "open rumours"):
        rumour = subject.rumour
        assert rumour is not None
        target = subjects.get(world, rumour.target or "")
        if not touched.isdisjoint((*rumour.ring, target.hex if target else "")):
            ruled_out = subjects.listed(world, f"absent {subjects.spelling(rumour.about)}")
            hexes = filter(None, map(world.get, rumour.ring))
            gone_over = all(
                hex.surveyed or hex.label in ruled_out or (hex.seen and world.is_water(hex)) for hex in hexes
            )
            if gone_over or (target and _is_reached(world, target)):
                subjects.change(world, subject.id, rumour=replace(rumour, settled=True))


def _is_reached(world: World, place: Subject) -> bool:
    return place.found and not any(getattr(thing, "was", None) for _, thing in subjects.things_of(world, place))


def _file(world: World, subject: Subject) -> None:
    """Under its place or, if that is made up, under the name, so that no real place is given it."""
    rumour = subject.rumour
    assert rumour is not None
    heading = f"rumours of {rumour.target}" if rumour.target else f"made up {subjects.spelling(rumour.about)}"
    subjects.relist(world, heading, (*subjects.listed(world, heading), subject.id))


def _another(world: World, chance: Chance, real: Site, *, same_kind: bool) -> Site:
    """A site by the ordinary dice. One that is to go by a real one's name is of its kind, but otherwise held."""
    for _ in range(20):
        site = roll_site(world.book, chance)
        if not same_kind:
            break
        site = replace(site, category=real.category, name=real.name)
        held = {"abandoned", "in use", "beasts", "criminals", "heretics", "abhumans", "monster", "fiend"}
        if held & tags.of_site(world.book, site) != held & tags.of_site(world.book, real):
            break
    return site


def _borrowed(world: World, chance: Chance, label: str, site: Site) -> str:
    """What would be said of such a site, from a story that is then used up."""
    its = tags.of_thing(world, label, site)
    for draw in recipes()["site"].draws:
        cards = dealing.fitting(world, draw.deck, its) if draw.part == "story" and decks.fit(draw.fits, its) else []
        if card := dealing.deal(world, chance, draw.deck, cards):
            parts = decks.parts(card.text)
            return parts.get("rumour", "").replace("{who}", parts.get("who", site.name).rstrip("."))
    return ""
