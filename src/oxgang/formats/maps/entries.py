"""An entry in prose is a keyed site, whose subject has a fact for each paragraph."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from oxgang.formats.maps.drawing import Paragraph
from oxgang.formats.maps.likeness import alike, digest, paired, says_more
from oxgang.rules.lore import subjects
from oxgang.rules.lore.paragraphs import was_given
from oxgang.rules.scene import World
from oxgang.world.subject import PRINTED, Fact, Sort, Subject
from oxgang.world.things import Thing


def write(
    world: World, label: str, thing: Thing, paragraphs: Sequence[Paragraph], before: Mapping[str, str]
) -> dict[str, str]:
    """Give `thing` these paragraphs in place of those it had `before`. Returns the fact's key for each one's digest.

    A paragraph that the players know stays known, and one that the referee has rewritten or struck out stays so until
    the file changes it.
    """
    name = thing.title or f"Hex {label}"
    subject = subjects.get(world, thing.subject)
    if subject is None:
        id = subjects.new_id(world, f"{PRINTED}/{label}/{name}")
        subject, before = Subject(id, "place", name, label, PRINTED, mapped=True, own=True), {}
        world.change(label, replace(thing, subject=id))
    facts, wanted = {fact.key: fact for fact in subject.facts}, {digest(one.text): one for one in paragraphs}
    keys = {mark: before[mark] for mark in wanted if mark in before}
    fresh = [mark for mark in wanted if mark not in keys]
    stale = [facts[key] for mark, key in before.items() if mark not in wanted and key in facts]
    for mark, old in paired(fresh, stale, lambda mark, old: _corrects(wanted[mark], old)):
        keys[mark], known = old.key, old.known and old.given == wanted[mark].given
        facts[old.key] = replace(old, text=wanted[mark].text, known=known, kept=False)
    for mark in fresh:
        key = mark[:4]
        while key in facts:
            key += "x"
        keys[mark], facts[key] = key, Fact(key, wanted[mark].text)
    for old in stale:
        if not (old.known or old.kept):
            del facts[old.key]
    given = was_given(world, subject.id)
    ours = [_marked(facts.pop(keys[mark]), one, given) for mark, one in wanted.items() if keys[mark] in facts]
    subjects.put(world, replace(subject, name=name, facts=(*ours, *facts.values())))
    return keys


def in_use(world: World, thing: Thing, keys: Mapping[str, str]) -> bool:
    """Whether the players know of its subject, or the referee has written in it."""
    subject, ours = subjects.get(world, thing.subject), set(keys.values())
    return subject is not None and (subject.public or any(one.kept or one.key not in ours for one in subject.facts))


def _corrects(new: Paragraph, old: Fact) -> bool:
    """Players keep the wording that they were shown: one that says more comes in beside it, hidden."""
    tells = old.known and not new.handed and new.given == old.given and says_more(new.text, old.text)
    return not tells and alike(new.text, old.text, 0.5)


def _marked(fact: Fact, paragraph: Paragraph, given: Sequence[str]) -> Fact:
    sort: Sort = "seen" if paragraph.handed else "secret" if paragraph.mark in ("secret", "referee") else "learned"
    now_handed = paragraph.handed and fact.sort != "seen" and fact.key in given
    return replace(fact, given=paragraph.given, sort=sort, known=fact.known or now_handed)
