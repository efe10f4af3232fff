"""The actions of play."""

from collections.abc import Iterator
from itertools import chain, count

from msgspec import field
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign import wording
from oxgang.campaign.commands.base import Ask, Choice, GroupCommand, Offer, Result, Standing
from oxgang.campaign.entry import Finding, Learned
from oxgang.errors import Refusal
from oxgang.grid.grid import COMPASS
from oxgang.rules import groups, time, weather
from oxgang.rules.explore import clue_dice, clues_in_hand, explore, open_leads, own_lead
from oxgang.rules.lore import in_play, naming, subjects
from oxgang.rules.scene import Scene
from oxgang.rules.survey import survey
from oxgang.rules.travel import travel
from oxgang.world import clock
from oxgang.world.hex import Hex
from oxgang.world.things import Clue, Lead, Secret, Thing

_GROUP_NAMES = ("scouts", "rangers", "hunters", "foragers", "wardens", "outriders")


class Survey(GroupCommand, frozen=True, tag="survey"):
    """Survey the group's hex: once only, unless `again`."""

    manner = "back to group"

    again: bool = False

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        found = in_play.detailed(scene, survey(scene, again=self.again))
        return finding([Finding(group.name, len(found))], found)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        offer = Offer(id="survey", label="Survey", key="S", likelihood=80)
        if at.here.surveyed:
            yield replace(offer, why_not=f"{at.here.label} has been surveyed already.")
        else:
            odds = at.odds.survey.text if at.odds else ""
            yield at.spending(at.world.book.pack.watch, replace(offer, odds=odds, command=cls(group=at.group.name)))


class Explore(GroupCommand, frozen=True, tag="explore"):
    """One Turn: on the group's newest lead, on `lead`, or `fresh`. With `together`, one for each group in the hex."""

    manner = "back to group"

    fresh: bool = False
    lead: str | None = None
    together: bool = False

    def apply(self, scene: Scene) -> Result:
        if self.lead is not None and (self.fresh or self.together):
            raise Refusal(
                "A named lead is followed by one group.", terminal="Leave out --lead, or --fresh and --together."
            )
        party = scene.world.party
        gathered = self.together and self.group is None and len({group.hex for group in party.groups}) == 1
        actor = scene.act(party.next_up.name if gathered else self.group)
        explorers = [group for group in party.groups if group.hex == actor.hex] if self.together else [actor]
        parts, found = [], list[Thing]()
        for group in sorted(explorers, key=lambda group: group.time):
            scene.actor, scene.dice.where = group, group.name if len(explorers) > 1 else ""
            lead, turn = explore(scene, fresh=self.fresh, lead_id=self.lead)
            parts.append(Finding(group.name, len(turn.found), _sign(lead) if lead else "", turn.way))
            found += in_play.detailed(scene, turn.found)
        scene.actor = actor
        return replace(finding(parts, found), clues=len(scene.here.clues))

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        group, minutes, odds = at.group.name, time.turn(at.world.book), at.odds
        dice = clue_dice(at.world.book, clues_in_hand(at.here, at.group))
        bonus, own = f"+{words.counted(dice, 'die', 'dice')}" if dice else "", own_lead(at.here, at.group)
        leads = sorted(open_leads(at.here, at.group), key=lambda lead: (lead != own, -int(lead.id)))
        for index, lead in enumerate(leads):
            follow = Offer(
                id=f"follow {lead.id}",
                label="Follow",
                key="" if index else "F",
                likelihood=35 if index else 90,
                price=bonus,
                detail=lead.title or _sign(lead),
                odds=odds.leads[lead.id].text if odds else "",
                command=cls(lead=lead.id, group=group),
            )
            yield at.spending(minutes, follow)
        if not leads:
            yield Offer(id="follow", label="Follow", key="F", why_not="There is no lead to follow here. Explore first.")
        afresh = Offer(
            id="explore",
            label="Explore",
            key="E",
            likelihood=70,
            price=bonus,
            detail="afresh" if leads else "",
            odds=odds.fresh.text if odds else "",
            command=cls(fresh=True, group=group),
        )
        yield at.spending(minutes, afresh)
        together = Offer(id="together", label="All explore", key="A", likelihood=45, detail="each group")
        together = replace(together, meaning="Every group in the hex explores")
        if at.others:
            yield at.spending(minutes, replace(together, command=cls(together=True, group=group)))
        else:
            yield replace(together, why_not="No other group is here.", unlisted=True)


class Move(GroupCommand, frozen=True, tag="move"):
    """Go one hex in a direction, or the quickest known way to a hex. `force` crosses open water.

    With `camp`, a move of more than one hex camps each dusk, or after a day's march.
    """

    to: str
    force: bool = False
    camp: bool = False

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        journey = travel(scene, self.to, force=self.force, camp=self.camp)
        end = scene.group.hex
        ways = {label: COMPASS[way] for way, label in scene.world.grid.neighbours(group.hex).items()}
        if not journey.route:
            deed = f"stayed in {end}"
        elif len(journey.route) == 1:
            deed = f"went {ways[end]} to {end}"
        else:
            deed = f"went {len(journey.route)} hexes to {end}"
        if journey.camps:
            deed += f", camping {words.counted(journey.camps, 'night')} on the way"
        if journey.minutes_lost:
            deed = f"got lost for {clock.spelt(journey.minutes_lost)}, and {deed}"
        elif journey.lost:
            deed = f"lost the way{f' to {journey.goal}' * (journey.stopped == 'astray')}, and {deed}"
        if journey.stopped not in ("", "astray"):
            deed += f": {journey.stopped} bars the way to {journey.goal}"
        elif end != journey.goal and not journey.stopped:
            deed += f", stopping short of {journey.goal}"
        text = " ".join((f"{wording.subject(group.name)} {deed}.", *map(words.sentence, journey.events)))
        return Result(text=text, public=True, lost=journey.lost, route=journey.route, unforded=journey.unforded)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        ask, command = Ask("to", "hex", "Pick a hex to move to"), cls("", camp=True, group=at.group.name)
        move = Offer(id="move", label="Move", key="M", likelihood=60, costly=True, command=command)
        yield replace(move, meaning="Move to the selected hex (or double-click it)", ask=replace(ask, route="priced"))
        onward = Offer(id="march", label="March on", likelihood=10, detail="no camping", costly=True)
        yield replace(onward, command=replace(command, camp=False), ask=replace(ask, route="needed"))


class Wait(GroupCommand, frozen=True, tag="wait"):
    """Let time pass, until it is up or something happens."""

    hours: int
    minutes: int = 0

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        minutes = words.whole(self.minutes, "the minutes to wait", 0, 59)
        minutes += words.whole(self.hours, "the hours to wait", 0 if minutes else 1, limits.WAIT_HOURS) * clock.HOUR
        time.spend(scene, minutes, until_halted=True)
        waited = scene.group.now - group.now
        cut = ", until something came up" * (waited < minutes)
        return Result(text=f"{wording.subject(group.name)} waited {clock.spelt(waited)}{cut}.", public=True)


class Camp(GroupCommand, frozen=True, tag="camp"):
    """Rest until the next dawn."""

    manner = "back to group"

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        time.camp(scene)
        sky = scene.world.party.weather_at(scene.group.now)
        return Result(
            text=f"{wording.subject(group.name)} camped, and woke to {words.with_article(sky)} dawn.", public=True
        )

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        now, pack = at.group.now, at.world.book.pack
        weary = pack.is_night(now) or at.group.marched >= pack.march_hours
        offer = Offer(id="camp", label="Camp", key="C", detail="until dawn", command=cls(group=at.group.name))
        yield at.spending(clock.next_dawn(now) - now, replace(offer, likelihood=85 if weary else 50))


class Weather(GroupCommand, frozen=True, tag="weather"):
    """Set the weather from the group's hour on."""

    kind: str

    def apply(self, scene: Scene) -> Result:
        group, kind = scene.act(self.group), weather.kind(scene.world.book.pack, self.kind)
        weather.set_from(scene.world, group.now, kind)
        return Result(text=f"The weather turned {kind}.", public=True)


class Split(GroupCommand, frozen=True, tag="split"):
    """Send off a new group with some of the members and goods."""

    name: str
    members: tuple[str, ...] = ()
    goods: dict[str, int] = field(default_factory=dict)

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        child = groups.split(scene, self.name, self.members, self.goods)
        taken = [*child.members, *(f"{amount} {what}" for what, amount in child.goods.items())]
        along = f", with {words.listing(taken)}" if taken else ""
        return Result(text=f"{wording.subject(group.name)} sent off {child.name}{along}.", public=True)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        offer, taken = Offer(id="split", label="Split", key="X", likelihood=20), at.world.party.groups
        if len(taken) >= limits.GROUPS:
            yield replace(offer, why_not=f"The party can be in {limits.GROUPS} groups at most.")
            return
        names = chain(_GROUP_NAMES, (f"group {number}" for number in count(2)))
        name = next(name for name in names if not words.find(name, (group.name for group in taken)))
        ask = Ask("name", "text", "The new group’s name", name)
        yield replace(offer, price="no time", command=cls(name, group=at.group.name), ask=ask)


class Join(GroupCommand, frozen=True, tag="join"):
    """Take in the group `name`, at the later of the two clocks."""

    name: str

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        guest = groups.join(scene, self.name)
        return Result(text=f"{wording.subject(group.name)} took in {guest.name}.", public=True)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        offer = Offer(id="join", label="Join", key="J", likelihood=40)
        if not at.others:
            yield replace(offer, why_not=f"No other group is in {at.here.label}.")
            return
        waits = {other.name: other.now - at.group.now for other in at.others}
        prices = {name: f"{clock.brief(wait)} to wait" if wait > 0 else "no time" for name, wait in waits.items()}
        first = at.others[0].name
        offer = replace(offer, command=cls(first, group=at.group.name), costly=any(waits.values()))
        if len(prices) == 1:
            yield replace(offer, price=prices[first], detail=first)
        else:
            choices = tuple(Choice(name, f"{name} ({price})") for name, price in prices.items())
            ask = Ask("name", "choice", "Join which group?", first, choices)
            yield replace(offer, detail=f"{len(choices)} groups here", ask=ask)


class GoIn(GroupCommand, frozen=True, tag="go-in"):
    """Learn the guard and trap of a known secret in the hex: the `number`th, or the latest not yet entered."""

    number: int | None = None

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        secrets = _secrets(scene.here)
        waiting = [secret for secret in secrets if not secret.entered]
        if not waiting:
            raise Refusal(f"The party knows of no secret in {group.hex} that it has yet to go into. Explore first.")
        secret = (
            waiting[-1] if self.number is None else secrets[words.whole(self.number, "the secret", 1, len(secrets)) - 1]
        )
        entered = scene.world.change(group.hex, replace(secret, guard_known=True, trap_known=True))
        unknown = {"guard": not secret.guard_known, "trap": not secret.trap_known}
        place = subjects.get(scene.world, secret.subject)
        dangers = [
            Learned(secret.subject, fact.key) for fact in (place.facts if place else ()) if unknown.get(fact.part)
        ]
        result = finding([Finding(group.name, 1, "way in")], [entered])
        return replace(result, learned=wording.learned(scene.world, dangers))

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        waiting = [(number, secret) for number, secret in enumerate(_secrets(at.here), 1) if not secret.entered]
        for index, (number, secret) in enumerate(reversed(waiting)):
            yield Offer(
                id=f"go-in {number}",
                label="Go in",
                key="" if index else "O",
                likelihood=30 if index else 95,
                price="no time",
                detail=secret.title or secret.name,
                command=cls(number, group=at.group.name),
            )


class Journal(GroupCommand, frozen=True, tag="journal"):
    """Write in the log, for everyone to read. A [[Name]] that leads nowhere yet makes a subject."""

    text: str

    def apply(self, scene: Scene) -> Result:
        scene.act(self.group or scene.world.party.next_up.name)
        if not (text := words.clean_text(self.text, "journal entry")):
            raise Refusal("The journal entry is empty. Type what happened.")
        naming.introduce(scene, text)
        return Result(text=text, public=True)


def _sign(lead: Lead) -> str:
    return lead.name if isinstance(lead, Clue) else "trail"


def _secrets(hex: Hex) -> list[Secret]:
    return [thing for thing in hex.known if isinstance(thing, Secret)]


def finding(parts: list[Finding], found: list[Thing]) -> Result:
    text = wording.findings(parts, [(thing.kind, wording.full_phrase(thing)) for thing in found])
    return Result(text=text, public=True, found=tuple(found), findings=tuple(parts))
