"""The actions by which the party hears of places, looks for them, and gets to know them."""

from collections.abc import Iterator

from msgspec.structs import replace

from oxgang import words
from oxgang.campaign import wording
from oxgang.campaign.commands.base import Ask, Choice, GroupCommand, Offer, Result, Standing
from oxgang.campaign.commands.play import finding
from oxgang.campaign.entry import Finding, Learned
from oxgang.errors import Refusal
from oxgang.grid.grid import COMPASS
from oxgang.rules import search, time
from oxgang.rules.lore import asking, in_play, subjects
from oxgang.rules.odds.searching import searching
from oxgang.rules.scene import Scene
from oxgang.world import clock


class Search(GroupCommand, frozen=True, tag="search"):
    """One Turn of looking for `goal`: a rumour, or a site or secret by its name."""

    goal: str

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        goal, outcome, toward, found = search.search(scene, self.goal)
        if found:
            result = finding([Finding(group.name, len(found), "search")], in_play.detailed(scene, found))
        else:
            answer = {
                "nothing": "no sign of it yet",
                "near": f"it is next door, to the {COMPASS.get(toward or '')}",
                "absent": "it is neither here nor next door",
            }[outcome]
            result = Result(text=f"Searched for {subjects.in_sentence(goal)}: {answer}.", public=True)
        return replace(result, outcome=outcome, toward=toward, clues=len(scene.here.clues))

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        world, offer = at.world, Offer(id="search", label="Search", key="Q", likelihood=30)
        ask = Ask("goal", "text", "Search for what?", after=("search for", "search"))
        typed = Offer(id="search for", label="Search here for", price="a Turn", ask=ask, unlisted=True)
        yield replace(typed, command=cls("", group=at.group.name))
        if not (goals := search.goals(world, at.here.label)):
            yield replace(offer, why_not="The party has heard of nothing to search for here. Ask around for a rumour.")
            return
        chances = {goal: searching(world.book, search.extra_dice(world, at.here, at.group, goal)) for goal in goals}
        options = tuple(Choice(goal, f"{goal} ({odds.chance} chance each Turn)") for goal, odds in chances.items())
        ringed = any(one.rumour and at.here.label in one.rumour.ring for one in subjects.under(world, "open rumours"))
        offer = replace(
            offer,
            likelihood=85 if ringed else offer.likelihood,
            odds=chances[goals[0]].text,
            command=cls(goals[0], group=at.group.name),
            ask=Ask("goal", "choice", "Search for what?", goals[0], options),
        )
        yield at.spending(time.turn(world.book), offer)


class Rumour(GroupCommand, frozen=True, tag="rumour"):
    """Ask around for an hour, in a lived-in settlement or `of` someone met. With `anyway`, wherever the group is."""

    manner = "leaves reading"

    of: str | None = None
    anyway: bool = False

    def apply(self, scene: Scene) -> Result:
        world, group, shown = scene.world, scene.act(self.group), scene.shown
        speaker = None if self.of is None else subjects.the(world, subjects.meant(shown, self.of).id)
        if not (speaker or self.anyway or asking.can_ask(shown, shown.hex(group.hex))):
            raise Refusal(
                f"The party has met nobody in {group.hex} to ask. Go to a lived-in settlement.",
                terminal="If somebody is here after all, add --anyway.",
            )
        heard = asking.ask_around(in_play.teller(scene), group.hex, speaker)
        time.spend(scene, clock.HOUR)
        return _learning(scene, f"{wording.subject(group.name)} asked around.", [(heard.id, "words")])

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        offer = Offer(id="rumour", label="Ask around", key="T", likelihood=60)
        if asking.can_ask(at.world, at.here):
            yield at.spending(clock.HOUR, replace(offer, command=cls(group=at.group.name)))
        else:
            yield replace(offer, why_not="The party has met nobody here to ask.")
            anyway = replace(offer, key="", detail="anyway", price="nobody is known here")
            yield replace(anyway, command=cls(anyway=True, group=at.group.name), unlisted=True, overrules=True)


class LookCloser(GroupCommand, frozen=True, tag="look"):
    """Learn what can be had by asking or looking, of all that has been found in the hex. It takes no time."""

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        if not (places := asking.to_look_at(scene.world, group.hex)):
            raise Refusal(f"There is nothing in {group.hex} that the party has yet to look at. Survey or explore.")
        learned = asking.look_closer(scene.world, group.hex, places)
        ends = " The trail from home ends here, for anyone who pries." * asking.hold_the_answer(scene.world, places)
        result = _learning(scene, f"{wording.subject(group.name)} looked closer.", learned)
        return replace(result, text=result.text + ends)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        offer = Offer(id="look", label="Look closer", key="I", likelihood=88)
        if asking.to_look_at(at.world, at.here.label):
            yield replace(offer, detail="and talk", command=cls(group=at.group.name))
        else:
            yield replace(offer, why_not="There is nothing here that the party has yet to look at.")


class Pry(GroupCommand, frozen=True, tag="pry"):
    """Spend a Turn getting at the secrets of all that has been looked at in the hex."""

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        if not (places := asking.to_pry_into(scene.world, group.hex)):
            raise Refusal(f"There is nothing in {group.hex} left to pry into. Find something, and look closer first.")
        learned = asking.pry(scene.world, places)
        time.spend(scene, time.turn(scene.world.book))
        return _learning(scene, f"{wording.subject(group.name)} spent a Turn prying.", learned)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        # It has no key, since a slip of the finger would show the players secrets.
        if asking.to_pry_into(at.world, at.here.label):
            offer = Offer(id="pry", label="Pry", likelihood=65, detail="its secrets", command=cls(group=at.group.name))
            yield at.spending(time.turn(at.world.book), offer)


class Delve(GroupCommand, frozen=True, tag="delve"):
    """Go into the next room of a dungeon in the hex. `way` is words of the way to take, where there are several."""

    way: str = ""

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        ways = {way: (dungeon, number) for dungeon, number, way in asking.doors(scene.shown, group.hex)}
        if not ways:
            raise Refusal(f"The party knows of no room in {group.hex} that it has yet to enter. Find a dungeon first.")
        typed = set(words.searchable(self.way).split())
        meant = [way for way in ways if typed <= set(words.searchable(way).split())]
        way = words.find(self.way, ways) or (meant[0] if len(meant) == 1 else None)
        if way is None:
            raise Refusal(f"Say which way to go: {words.listing(list(ways), 'or')}.")
        learned = asking.enter_room(scene.world, *ways[way])
        return _learning(scene, f"{wording.subject(group.name)} went {way}.", learned)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        if ways := [way for _, _, way in asking.doors(at.world, at.here.label)]:
            options = tuple(Choice(way, words.capital(way)) for way in ways)
            yield Offer(
                id="delve",
                label="Delve",
                likelihood=75 if ways[0].startswith("into ") else 92,
                detail="next room",
                command=cls(ways[0], group=at.group.name),
                ask=Ask("way", "choice", "Which way?", ways[0], options) if ways[1:] else None,
            )


def _learning(scene: Scene, text: str, facts: asking.Learned) -> Result:
    learned = wording.learned(scene.world, [Learned(id, key) for id, key in facts])
    return Result(text=text if learned else f"{text} There was no more to learn.", public=True, learned=learned)
