"""The referee's last word on subjects and their facts."""

from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.commands.base import Command, Result
from oxgang.campaign.commands.contents import Hide, Show
from oxgang.campaign.commands.land import region, where
from oxgang.errors import Refusal
from oxgang.rules.lore import in_play, subjects
from oxgang.rules.scene import Scene
from oxgang.world import clock
from oxgang.world.subject import Fact, Sort, Subject, SubjectKind

_MOST_FACTS = 500
_NAMED_AS = {"creature": ("monster", "monster"), "faction": ("band", "faction")}
"""The role and tag whose names suit a kind of subject."""


class Sandbox(Command, frozen=True, tag="sandbox"):
    """Make the map a sandbox, leaving the referee's own work as it is. A party yet to set out starts at home."""

    def apply(self, scene: Scene) -> Result:
        from oxgang.rules.sandbox.settling import make_sandbox

        world = scene.world
        stay = len(world.party.groups) > 1 or world.party.groups[0].now > clock.START
        home = make_sandbox(in_play.teller(scene), scene.progress, {}, stay=stay)
        return Result(text=f"Made a sandbox round {subjects.in_sentence(home.name)} ({home.hex}).", hex=home.hex)


class Flesh(Command, frozen=True, tag="flesh"):
    """Give details to whatever these hexes hold that has none, whether or not the house rule does."""

    hexes: tuple[str, ...]
    radius: int = 0

    def apply(self, scene: Scene) -> Result:
        from oxgang.rules.lore import details

        hexes = region(scene.world, self.hexes, self.radius)
        things = [(hex.label, thing) for hex in hexes for thing in hex.things]
        given = details.give(in_play.teller(scene), things, fully=True, progress=scene.progress)
        if scene.audience.secret(not given, False):
            raise Refusal(f"Nothing in {where(hexes)} lacks details. Survey, stock or key something there first.")
        names = (
            words.listing([subjects.in_sentence(one.name) for one in given])
            if len(given) <= 3
            else words.counted(len(given), "place")
        )
        return Result(text=f"Gave details to {names or 'nothing'}.", hex=hexes[0].label if len(hexes) == 1 else None)


class AddSubject(Command, frozen=True, tag="add-subject"):
    """Make a subject by hand, hidden unless `known`. With no `name` one is rolled, and a person's manner too."""

    kind: SubjectKind = "person"
    name: str = ""
    hex: str | None = None
    text: str = ""
    known: bool = False
    inn: bool = False
    """It is a place, whatever `kind` says: an inn, with its host."""

    def apply(self, scene: Scene) -> Result:
        world = scene.world
        label = world.hex(self.hex).label if self.hex else None
        if self.inn:
            subject = self._inn(scene, label)
        elif not self.name.strip() and (rolled := self._rolled(scene, label)):
            subject = rolled
        else:
            id = subjects.new_id(world, f"{scene.seed}/{self.kind}/{self.name}")
            subject = subjects.put(world, Subject(id, self.kind, _free_name(scene, self.name), label, own=True))
        if self.text.strip():
            WriteFact(subject.id, self.text, sort="seen").written(scene, subject)
        if scene.audience.secret(self.known, True):
            subjects.find(world, subject.id)
        text = f"Added the {'inn' if self.inn else subject.kind} {subject.name}."
        return Result(text=text, hex=label, subject=subject.id, public=scene.audience.secret(False, True))

    def _inn(self, scene: Scene, label: str | None) -> Subject:
        name, teller = self.name.strip() and _free_name(scene, self.name), in_play.teller(scene)
        inn = teller.told(teller.new("inn", label, name, own=bool(name)))
        return subjects.change(scene.world, inn.id, own=True)

    def _rolled(self, scene: Scene, label: str | None) -> Subject | None:
        """None for a kind that has no names to roll."""
        teller = in_play.teller(scene)
        chance = teller.chance("somebody", scene.number)
        if self.kind == "person":
            name, pronoun, _ = teller.somebody(chance)
            return teller.told(teller.new("person", label, name, pronoun=pronoun, own=True))
        if self.kind == "place":
            name = teller.unused_name(set(), chance)
            id = subjects.new_id(scene.world, f"{scene.seed}/place/{name}")
            return subjects.put(scene.world, Subject(id, "place", name, label, own=True))
        if self.kind not in _NAMED_AS:
            return None
        role, sort = _NAMED_AS[self.kind]
        named = teller.told(teller.new(role, label, marks=[sort], own=True))
        return subjects.change(scene.world, named.id, kind=self.kind)


class SubjectCommand(Command, frozen=True):
    subject: str
    """Its id, or its name."""

    def meant(self, scene: Scene) -> Subject:
        return subjects.the(scene.world, subjects.meant(scene.shown, self.subject).id)

    def fact(self, scene: Scene, key: str) -> Fact:
        return subjects.fact(self.meant(scene), subjects.fact(subjects.meant(scene.shown, self.subject), key).key)


class EditSubject(SubjectCommand, frozen=True, tag="edit-subject"):
    """Rename a subject everywhere, move it to a `hex` ("" for none), or say whether a rumour is `settled`."""

    name: str | None = None
    hex: str | None = None
    settled: bool | None = None
    kind: SubjectKind | None = None
    """Of one that was made by hand, or by the journal."""

    def apply(self, scene: Scene) -> Result:
        world, old, done = scene.world, self.meant(scene), []
        if self.name is not None:
            name = _free_name(scene, self.name, old)
            subjects.rename(world, old.id, name)
            subjects.change(world, old.id, own=True)
            done.append(f"is now called {name}")
        if self.hex is not None:
            if old.kind != "person" and (old.mapped or old.extent or old.room or old.rumour):
                raise Refusal(f"{old.name} is part of the map, and stays where it is. Key another where you want it.")
            label = world.hex(self.hex).label if self.hex.strip() else None
            facts = tuple(fact for fact in subjects.the(world, old.id).facts if fact.key != "home" or fact.kept)
            subjects.change(world, old.id, hex=label, own=True, facts=facts)
            done.append(f"is now in {label or 'no hex'}")
        if self.kind is not None:
            if old.role or old.mapped or {old.kind, self.kind} - {"person", "creature", "faction", "place"}:
                raise Refusal("Only a person, creature, faction or place that you made can become another of those.")
            subjects.change(world, old.id, kind=self.kind)
            done.append(f"is now a {self.kind}")
        if self.settled is not None:
            if old.rumour is None:
                raise Refusal(f"Only a rumour can be settled, and {subjects.in_sentence(old.name)} is not one.")
            subjects.change(world, old.id, rumour=replace(old.rumour, settled=self.settled))
            done.append("is settled" if self.settled else "is open again")
        if not done:
            raise Refusal("Nothing to change. Give a new name or a hex, or settle a rumour.")
        return _done(old, f"{old.name} {words.listing(done)}.")


class RemoveSubject(SubjectCommand, frozen=True, tag="remove-subject"):
    """Remove a subject, with the people and rooms that came with it. What stands for it on the map stays."""

    def apply(self, scene: Scene) -> Result:
        subject = self.meant(scene)
        subjects.remove(scene.world, subject.id)
        return Result(text=f"Removed {subjects.in_sentence(subject.name)}.", hex=subject.hex)


class WriteFact(SubjectCommand, frozen=True, tag="write-fact"):
    """Add a fact, which is hidden until shown, or rewrite the one with this `key`. [[Name]] in it is a link."""

    text: str
    key: str | None = None
    sort: Sort | None = None

    def apply(self, scene: Scene) -> Result:
        subject = self.meant(scene)
        self.written(scene, subject)
        return _done(subject, f"{'Rewrote' if self.key else 'Added'} a fact of {subjects.in_sentence(subject.name)}.")

    def written(self, scene: Scene, subject: Subject) -> None:
        if not (text := subjects.linked(scene.shown, words.clean_text(self.text, "fact"))):
            raise Refusal("The fact is empty. Type something, or strike it out.")
        if self.key is not None:
            old = self.fact(scene, self.key)
            fact = replace(old, text=text, sort=self.sort or old.sort, kept=True)
        elif len(subject.facts) >= _MOST_FACTS:
            raise Refusal(f"{subject.name} has {_MOST_FACTS} facts, which is the most. Strike some out, or join them.")
        else:
            # A number in the key would count the facts that players have not been shown.
            key = subjects.new_id(scene.world, f"{scene.seed}/{subject.id}/{text}")[:4]
            while key in {other.key for other in subject.facts}:
                key += "x"
            fact = Fact(key, text, self.sort or "learned", scene.audience.secret(False, True), kept=True)
        subjects.with_facts(scene.world, subject.id, fact)


class StrikeFact(SubjectCommand, frozen=True, tag="strike-fact"):
    """Take the fact `key` from a subject."""

    key: str

    def apply(self, scene: Scene) -> Result:
        subject, gone = self.meant(scene), self.fact(scene, self.key)
        subjects.change(scene.world, subject.id, facts=tuple(fact for fact in subject.facts if fact is not gone))
        return _done(subject, f"Struck out a fact of {subjects.in_sentence(subject.name)}.")


class RerollFact(SubjectCommand, frozen=True, tag="reroll-fact"):
    """Draw another row for the fact `key`, or for "name", or `pick` one by its number or words.

    The facts that came from the same row change with it, but for any that were rewritten.
    """

    key: str
    pick: int | str | None = None

    def apply(self, scene: Scene) -> Result:
        from oxgang.rules.lore import redrawing

        subject = self.meant(scene)
        fact = None if words.fold(self.key) == "name" else self.fact(scene, self.key)
        if self.pick is not None:
            scene.audience.referee_only(Refusal("Only a referee can pick a row. Reroll it instead."))
        redrawing.redraw(in_play.teller(scene), subject, fact, self.pick, str(scene.number))
        name = subjects.in_sentence(subjects.the(scene.world, subject.id).name)
        what = f"a fact of {name}" if fact else f"a name for {subjects.in_sentence(subject.name)}: {name}"
        return _done(subject, f"{'Rerolled' if self.pick is None else 'Picked'} {what}.")


class ShowFact(SubjectCommand, frozen=True, tag="show-fact"):
    """Show the players the fact `key` or, with none, the subject itself and what is there to be seen."""

    key: str | None = None

    def apply(self, scene: Scene) -> Result:
        return _tell(scene, self, known=True)


class HideFact(ShowFact, frozen=True, tag="hide-fact"):
    """Take back the fact `key` or, with none, all that the players know of the subject but what others say of it."""

    def apply(self, scene: Scene) -> Result:
        return _tell(scene, self, known=False)


def _tell(scene: Scene, command: ShowFact, *, known: bool) -> Result:
    world, subject = scene.world, command.meant(scene)
    name = subjects.in_sentence(subject.name)
    if command.key is not None:
        fact = command.fact(scene, command.key)
        subjects.with_facts(world, subject.id, replace(fact, known=known))
        if held := scene.audience.secret(subjects.held_by(world, subject, fact), []):
            subjects.with_facts(world, subject.parent, *(replace(one, known=known) for one in held))
        opening = words.quoted(" ".join(subjects.reading(world, fact.text, subject.hex).split()))
        name = scene.audience.secret(f"{opening} ({name})", f"a fact of {name}")
    else:
        if known:
            scene.audience.referee_only(Refusal("The party has to find that for itself."))
        for label, thing in subjects.things_of(world, subject):
            (Show if known else Hide)((label,), thing.id).apply(scene)
        (subjects.find if known else subjects.forget)(world, subject.id)
    return _done(subject, f"Showed {name} to the players." if known else f"Hid {name} from the players.")


def _free_name(scene: Scene, typed: str, own: Subject | None = None) -> str:
    name = words.clean_name(typed.replace("[", "(").replace("]", ")"), "name")
    for other in subjects.called(scene.shown, name):
        if subjects.spelling(other.name) == subjects.spelling(name) and not (own and other.id == own.id):
            raise Refusal(f"There is a {other.kind} called {other.name} already. Choose another name.")
    return name


def _done(subject: Subject, text: str) -> Result:
    return Result(text=text, hex=subject.hex, subject=subject.id)
