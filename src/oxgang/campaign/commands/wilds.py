"""Encounters on demand and kept, regions, and the oracle."""

from collections.abc import Iterator

from msgspec.structs import replace

from oxgang import words
from oxgang.campaign import wording
from oxgang.campaign.commands.base import Command, GroupCommand, Offer, Result, Standing
from oxgang.campaign.commands.land import region, where
from oxgang.errors import Refusal
from oxgang.rules import encounters
from oxgang.rules.known import known_world
from oxgang.rules.lore import in_play, subjects
from oxgang.rules.scene import Scene, World
from oxgang.rules.wilds import oracle
from oxgang.world.hex import Hex
from oxgang.world.subject import Fact, Subject
from oxgang.world.things import Encounter


class Meet(GroupCommand, frozen=True, tag="meet"):
    """Have an encounter here and now, whatever the chance."""

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        encounters.meet(scene)
        return Result(text=f"{wording.subject(group.name)} had an encounter.", public=scene.encounters[-1].thing.known)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        command = cls(group=at.group.name)
        yield Offer(id="meet", label="Encounter now", price="whatever the chance", command=command, unlisted=True)


class Keep(GroupCommand, frozen=True, tag="keep"):
    """Keep whoever was last met in the group's hex as a subject, under any `name`. It is hidden if the encounter is."""

    name: str = ""

    def apply(self, scene: Scene) -> Result:
        world, label = scene.world, scene.act(self.group).hex
        if (last := _unkept(scene.shown.hex(label))) is None:
            raise Refusal(f"Nobody has been met in {label} who is not kept already. Add a subject by hand instead.")
        met = next(one for one in reversed(scene.here.things) if isinstance(one, Encounter) and one.text == last.text)
        name = words.clean_name(self.name, "name", required=False) or met.who
        subject = next(iter(subjects.called(world, met.who)), None) if "[[" in met.text and met.who else None
        if subject is None:
            subject = self._made(scene, met, name)
        if met.known:
            subjects.find(world, subject.id)
        world.change(label, replace(met, subject=subject.id))
        text = f"Kept {subjects.in_sentence(subject.name)} in the index, to be met again."
        return Result(text=text, subject=subject.id, public=met.known)

    @staticmethod
    def _made(scene: Scene, met: Encounter, name: str) -> Subject:
        teller, label = in_play.teller(scene), scene.group.hex
        if not name:
            name, person = teller.somebody(teller.chance("kept", scene.number)).text, True
        else:
            person = met.pronoun != "they" or not met.who
        name = name if not subjects.called(scene.shown, name) else f"{name} of {label}"
        subject = teller.new("person" if person else "beasts", label, name, own=True, pronoun=met.pronoun)
        subjects.with_facts(scene.world, subject.id, Fact("met", subjects.linked(scene.shown, met.text), "seen"))
        return teller.told(subject)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        if met := _unkept(at.here):
            detail = met.who or "who was met"
            yield Offer(id="keep", label="Keep", likelihood=42, detail=detail, command=cls(group=at.group.name))


class PaintRegion(Command, frozen=True, tag="region"):
    """Add hexes to the region `name`, which is made if there is none, or `erase` them from it.

    It is lettered on the map, and a table can be attached to it.
    """

    name: str
    hexes: tuple[str, ...]
    radius: int = 0
    erase: bool = False

    def apply(self, scene: Scene) -> Result:
        scene.audience.referee_only(Refusal("Only a referee can paint regions."))
        world, name, hexes = (
            scene.world,
            words.clean_name(self.name, "region's name"),
            region(scene.world, self.hexes, self.radius),
        )
        old = next((one for one in subjects.called(world, name) if one.role == "region"), None)
        if old is None and self.erase:
            raise Refusal(f"There is no region called {words.quoted(name)} to take hexes from. Check its name.")
        subject = old or in_play.teller(scene).new("region", None, name, own=True)
        labels = dict.fromkeys(hex.label for hex in hexes)
        extent = [label for label in subject.extent if label not in labels] + ([] if self.erase else list(labels))
        subjects.change(world, subject.id, extent=tuple(extent), hex=_middle(world, extent))
        if not self.erase and any(hex.visited for hex in hexes):
            subjects.find(world, subject.id)
        done = f"Took {where(hexes)} out of" if self.erase else f"Painted {where(hexes)} as part of"
        return Result(text=f"{done} {subjects.in_sentence(subject.name)}.", subject=subject.id)


class Oracle(GroupCommand, frozen=True, tag="ask"):
    """Ask a yes-or-no `question`, whose `odds` are certain, likely, even, unlikely or remote.

    A referee's question is her own, unless `public`.
    """

    question: str
    odds: str = "even"
    public: bool = False

    def apply(self, scene: Scene) -> Result:
        group, odds = scene.act(self.group or scene.world.party.next_up.name), oracle.odds_meant(self.odds)
        if not (question := words.clean_text(self.question, "question").rstrip("?")):
            raise Refusal("The question is empty. Ask something that can be answered yes or no.")
        so, twisted = oracle.answer(scene.dice, odds)
        text = f"{words.capital(question)}? ({words.capital(odds)}, {5 * oracle.ODDS[odds]}%.) {'Yes' if so else 'No'}."
        if twisted:
            twist = oracle.twist(in_play.teller(scene), known_world(scene.world), group.hex, str(scene.number))
            text += f" A twist: {twist}"
        return Result(text=text, public=scene.audience.secret(self.public, True), answer="yes" if so else "no")


def _unkept(hex: Hex) -> Encounter | None:
    last = next((thing for thing in reversed(hex.things) if isinstance(thing, Encounter)), None)
    return last if last and not last.subject else None


def _middle(world: World, labels: list[str]) -> str | None:
    from oxgang.rules.sandbox.land import middle

    return middle(world.grid, labels) if labels else None
