"""A campaign file, open for play."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypedDict, Unpack, get_args

import msgspec
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign import commands, reroll
from oxgang.campaign.commands import Command
from oxgang.campaign.entry import Entry, Learned, faces
from oxgang.campaign.storage.store import Records, Store, records_of
from oxgang.campaign.views.memory.results import Recap
from oxgang.campaign.views.players import PlayersView
from oxgang.campaign.views.referee import RefereeView
from oxgang.campaign.wording import learned, worded
from oxgang.dice.roller import Roller
from oxgang.errors import Refusal, Stale
from oxgang.grid.grid import Grid
from oxgang.rules import choices
from oxgang.rules.audience import Audience, Name, audience_of
from oxgang.rules.house import Value
from oxgang.rules.lore import in_play, paragraphs
from oxgang.rules.pack import TravelPack
from oxgang.rules.rulebook import Ruleset
from oxgang.rules.scene import Progress, Scene, Sighted, World
from oxgang.rules.time import shortfalls, spend
from oxgang.world import clock

if TYPE_CHECKING:
    from oxgang.campaign.player import Player
    from oxgang.world.writing import Writing


class Options(TypedDict, total=False):
    """What any command may be given."""

    dice: Iterable[int]
    """Faces rolled at the table, in the order of the rules. Where they run out, the rest are rolled."""
    ask: bool
    """Where they run out, raise NeedDie instead, with nothing stored."""
    asked: bool
    """`dice` answer earlier NeedDie, and the rest are now to be rolled: hidden rolls still take none of them."""
    choose: Sequence[str]
    """Words that settle every choice that offers them."""
    players: bool
    """Refuse in words that tell no secret, and do not ask for hidden dice. Always so in solo play."""
    revision: int | None
    """Raise Stale unless the campaign is still at this revision."""
    progress: Progress | None


class Campaign(RefereeView):
    """Each command is one log entry, saved whole before it returns. A refused one changes nothing.

    Each takes the keywords of Options and returns its Entry. It raises Refusal, or Stale or NeedDie if asked to.
    Its queries show everything; those of `players` show what the party knows. Threads may share it.
    """

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """The campaign saved at `path`. Raises Refusal if it is missing, damaged or from a later Oxgang."""
        return cls(Store.open(Path(path)))

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        *,
        size: tuple[int, int] = (20, 15),
        seed: int | None = None,
        terrain: str | None = None,
        start: str | None = None,
        rules: Mapping[str, Value] | None = None,
        ruleset: Ruleset | None = None,
        grid: Grid | None = None,
        first: tuple[int, int] = (1, 1),
        progress: Progress | None = None,
        sandbox: bool = False,
        pack: str | TravelPack | None = None,
    ) -> Self:
        """A new campaign of `size` columns by rows, numbered from `first`: generated land, or all one `terrain`.

        The party begins in `start`, or near the middle. `rules` are house rules by name, laid over any `ruleset` of
        tables and terrain. The same `seed` gives the same land and dice. A `sandbox` comes ready to run, with a home
        town, places, factions and rumours. Returns it open. Raises Refusal if there is a file at `path` already, or an
        argument is out of bounds. `pack` is a built-in pack's name, or what `read_pack` returns.
        """
        from oxgang.campaign import founding

        seed = founding.new_seed() if seed is None else seed
        world = founding.empty_world(grid or Grid(), rules or {}, ruleset, pack)
        founding.lay_out(world, size, first, seed, terrain, progress)
        founding.settle(world, start)
        if sandbox:
            founding.people(world, seed, rules or {}, stay=start is not None, progress=progress)
        founding.found(Path(path), seed, world)
        return cls.open(path)

    def close(self) -> None:
        """Let go of the file. Nothing is waiting to be saved."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        """The file."""
        return self._store.path

    @property
    def players(self) -> PlayersView:
        """The same queries, holding only what the party knows."""
        return PlayersView(self._store)

    def view(self, audience: Name | None = None, *, players: bool = False) -> Self | PlayersView:
        """The queries fit for `audience`, "referee" or "players". Raises Refusal for any other word.

        With none named, those of whoever runs the campaign, which in solo play is a player. `players=True` is short
        for "players".
        """
        with self._store.reading() as world:
            name = "players" if players else audience or audience_of(world).name
        return self if words.match(name, get_args(Name), "audience") == "referee" else self.players

    def recap(self, session: int | None = None) -> Recap:
        """As `players.recap`: it is for passing on, so the referee's holds no more than theirs."""
        return self.players.recap(session)

    @property
    def seed(self) -> int:
        """What its land and its dice come from. It would tell players every roll to come."""
        with self._store.transaction():
            return self._store.seed

    @property
    def revision(self) -> int:
        """Goes up with every change, by any program, undo included."""
        with self._store.transaction():
            return self._store.revision

    @property
    def solo(self) -> bool:
        """Whether it is played without a referee."""
        with self._store.reading() as world:
            return world.book.house.solo

    def do(self, command: Command, **options: Unpack[Options]) -> Entry:
        """Carry out any of `oxgang.commands`, and return its entry. Raises Refusal if it cannot be done."""
        with self._writing(options.get("revision")):
            world = self._store.world()
            with _audience(world, options).hearing():
                entry = self._play(command, world, self._roller(world, options), options)
        return self._store.warned(entry)

    def survey(self, *, again: bool = False, group: str | None = None, **options: Unpack[Options]) -> Entry:
        """Spend a watch surveying the hex of `group`. Raises Refusal if it has been surveyed, unless `again`."""
        return self.do(commands.Survey(again, group=group), **options)

    def explore(
        self, *, fresh: bool = False, lead: str | None = None, group: str | None = None, **options: Unpack[Options]
    ) -> Entry:
        """Spend a Turn on the newest lead of `group`, on `lead`, or `fresh`. Raises Refusal if `lead` is not open."""
        return self.do(commands.Explore(fresh, lead, group=group), **options)

    def move(
        self, to: str, *, force: bool = False, camp: bool = False, group: str | None = None, **options: Unpack[Options]
    ) -> Entry:
        """Take `group` `to` a direction or a hex. Raises Refusal off the map or, without `force`, at open water."""
        return self.do(commands.Move(to, force, camp, group=group), **options)

    def camp(self, *, group: str | None = None, **options: Unpack[Options]) -> Entry:
        """Rest `group` until the next dawn. Raises Refusal if the party is split and no group is named."""
        return self.do(commands.Camp(group=group), **options)

    def reroll(self, roll: int | str, pick: int | str | None = None, **options: Unpack[Options]) -> Entry:
        """Roll one roll of the latest entry again, or `pick` its result, keeping the others that still apply.

        `roll` is its name, or its number from 1. The new entry takes the old one's place, and undo brings that back.
        Raises Refusal if the entry has no such roll, or the roll no such result.
        """
        store = self._store
        with self._writing(options.get("revision")):
            latest = next(iter(store.entries(1)), None)
            if latest is None:
                raise Refusal("There is nothing to reroll yet. Survey, explore or move first.")
            rewound = reroll.rewind(store, latest)
            world = store.world(rewound)
            audience = _audience(world, options)
            with audience.hearing():
                index = reroll.which(latest, roll, audience)
                old = latest.rolls[index]
                dice = self._roller(world, options)
                dice.keep(latest.rolls, index, None if pick is None else reroll.picked(world.book, old, pick))
                command = msgspec.json.decode(
                    store.command(latest.number) or b"", type=commands.Playing | commands.Preparing
                )
                rerolled = f"{old.name} {'rerolled' if pick is None else 'picked'}, was: {old.text}"
                entry = self._play(command, world, dice, options, rewound, rerolled, reroll.first_try(store, latest))
        return store.warned(entry)

    def undo(self, *, revision: int | None = None) -> Entry:
        """Take back the latest entry, and return it. Raises Refusal if there is none, or Stale if past `revision`."""
        with self._writing(revision):
            if not self._store.head:
                raise Refusal("There is nothing to undo: this is how the campaign began.")
            (entry,) = self._store.entries(1, brief=True)
            self._store.undo()
        return self._store.warned(entry)

    def redo(self, *, revision: int | None = None) -> Entry:
        """Bring back the entry that was last undone, and return it. Raises as `undo` does."""
        with self._writing(revision):
            if not self._store.can_redo:
                raise Refusal("There is nothing to redo. Redo follows undo, until something new is done.")
            self._store.redo()
            (entry,) = self._store.entries(1, brief=True)
        return self._store.warned(entry)

    def player(self, name: str, token: str) -> "Player":
        """Someone who writes. `token` is her secret, of 16 characters or more. Raises Refusal if either is unfit."""
        from oxgang.campaign.player import Player

        return Player(self._store, name, token)

    def allow_writing(self, allowed: bool = True) -> None:
        """Let players write and point, or stop them. What they wrote stays. It is no entry, so undo leaves it."""
        from oxgang.campaign.storage import writing

        with self._store.transaction(write=True):
            writing.changed(self._store.db, allowed=bool(allowed))

    def remove_writing(self, *ids: int) -> "list[Writing]":
        """Remove players' notes for good, and return them. Raises Refusal, and removes none, if one is not there."""
        from oxgang.campaign.storage import writing

        with self._store.transaction(write=True):
            found = {id: writing.one(self._store.db, id) for id in ids}
            if gone := [id for id, one in found.items() if one is None]:
                raise Refusal(f"The players have no note {gone[0]}.", terminal="List them with: oxgang writing")
            writing.remove(self._store.db, *found)
        return [one for one in found.values() if one]

    @contextmanager
    def _writing(self, revision: int | None) -> Iterator[None]:
        with self._store.transaction(write=True):
            if revision is not None and revision != self._store.revision:
                raise Stale("The campaign changed somewhere else just now, so that was not done. Look, and try again.")
            yield

    def _roller(self, world: World, options: Options) -> Roller:
        asking = options.get("ask", False) or options.get("asked", False)
        return Roller(
            f"{self._store.seed}/{self._store.head + 1}",
            options.get("dice", ()),
            choices.read(world.book, options.get("choose", ())),
            ask=options.get("ask", False),
            keeps_hidden=_audience(world, options).secret(False, asking),
        )

    def _play(
        self,
        command: Command,
        world: World,
        dice: Roller,
        options: Options,
        rewound: Records | None = None,
        rerolled: str = "",
        first_try: int = 0,
    ) -> Entry:
        scene = Scene(world, dice, _audience(world, options))
        scene.progress = options.get("progress") or scene.progress
        # A reroll draws on the lore as the first try did, so that what its dice leave alone reads as before.
        scene.seed, scene.number = str(self._store.seed), first_try or self._store.head + 1
        result = command.apply(scene)
        if scene.delay:
            spend(scene, scene.delay)
        in_play.follow(scene)
        reached = (*result.route, scene.group.hex) if scene.actor and (result.public or result.findings) else ()
        given = paragraphs.give(world, str(command.__struct_config__.tag), reached)
        dice.finish()
        head, rolls = self._store.head, tuple(dice.rolls)
        group = scene.group if scene.actor else None
        time = (group or world.party.next_up).now
        took = time - scene.actor.now if scene.actor else 0
        entry = Entry(
            number=head + 1,
            action=str(command.__struct_config__.tag),
            text=result.text,
            group=group.name if group else None,
            hex=group.hex if group else result.hex,
            day=clock.day(time),
            hour=clock.hour(time),
            minute=clock.minute(time),
            hours=clock.hours(took),
            minutes=took,
            dice=faces(rolls),
            found=tuple(map(worded, result.found)),
            lost=result.lost,
            route=result.route,
            unforded=result.unforded,
            clues=result.clues,
            outcome=result.outcome,
            toward=result.toward,
            learned=(*result.learned, *(Learned(id, key) for id, key in given)),
            answer=result.answer,
            events=tuple(scene.happened),
            subject=result.subject,
            noticed=_worded(scene.noticed),
            encounters=_worded(scene.encounters),
            warnings=(*scene.warnings, *shortfalls(scene)),
            rolls=rolls,
            roll_count=len(rolls),
            findings=result.findings,
            public=result.public,
            replaces=None if rewound is None else head,
            rerolled=rerolled,
        )
        records = {**(rewound or {}), **records_of(world)}
        mentions = filter(None, (entry.hex, *entry.route))
        self._store.commit(entry, records, msgspec.json.encode(command) if rolls else None, mentions)
        return replace(entry, learned=learned(world, entry.learned)) if given else entry


def _audience(world: World, options: Options) -> Audience:
    return audience_of(world, players=options.get("players", False))


def _worded(sighted: list[Sighted]) -> tuple[Sighted, ...]:
    return tuple(replace(one, thing=worded(one.thing)) for one in sighted)
