"""Subjects as the party knows them, built by listing what is known."""

from oxgang.rules.kinds import SUBJECTS
from oxgang.rules.state import World
from oxgang.world.subject import Fact, Listing, Rumour, Subject

_OF_SUBJECTS = ("in ", "of ", "called ", "region", "faction", "premise", "open rumours")
_OF_THE_PARTY = ("tried ", "absent ", "way into ")


def known_subject(world: World, subject: Subject) -> Subject | None:
    if not subject.public:
        return None
    facts = tuple(
        Fact(fact.key, fact.text, fact.sort, True, fact.part, fact.kept and bool(subject.room), fact.given)
        for fact in subject.facts
        if fact.known
    )
    if not subject.found:
        return Subject(
            subject.id, subject.kind, subject.name, subject.hex if subject.placed else None, facts=facts, public=True
        )
    rumour, extent = subject.rumour, tuple(label for label in subject.extent if _knows(world, subject, label))
    parent = world.records(SUBJECTS).get(subject.parent) if subject.parent else None
    return Subject(
        subject.id,
        subject.kind,
        subject.name,
        subject.hex if subject.hex in extent or not subject.extent else next(iter(extent), None),
        subject.role,
        facts,
        found=True,
        public=True,
        depth=subject.depth,
        extent=extent,
        parent=parent.id if parent and parent.found else "",
        room=subject.room,
        rumour=rumour and Rumour(rumour.about, rumour.ring, rumour.settled),
    )


def known_listing(world: World, listing: Listing) -> Listing | None:
    """A list of subjects needs no sifting, since an id that the party does not know gives nothing."""
    return listing if listing.id.startswith(_OF_SUBJECTS + _OF_THE_PARTY) else None


def _knows(world: World, subject: Subject, label: str) -> bool:
    if (hex := world.get(label)) is None:
        return False
    return any(thing.subject == subject.id for thing in hex.known) if subject.mapped else hex.seen
