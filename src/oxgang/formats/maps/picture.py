"""A picture of a map, laid under the grid: to be traced over, and for the players to see where they have been."""

from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.commands.base import Command, Result
from oxgang.campaign.views.inside import inside
from oxgang.errors import Refusal
from oxgang.formats import pdf
from oxgang.formats.maps import lining
from oxgang.formats.maps.lining import Anchor as Anchor
from oxgang.formats.text import checked
from oxgang.rules.scene import Scene, World
from oxgang.world.picture import MediaType, Picture


class SetPicture(Command, frozen=True, tag="picture"):
    """Lay the picture in `data` under the map, line it up by `anchors`, set its `opacity`, or `remove` it.

    `data` is a PNG, JPEG or WebP, or a PDF with the map on `page`. With `players_see`, the players have it in the hexes
    that they have seen. With `players_version`, this is about a second picture, which they have in its place.
    """

    data: bytes | None = None
    anchors: tuple[Anchor, ...] = ()
    opacity: float | None = None
    remove: bool = False
    players_see: bool | None = None
    players_version: bool = False
    page: int | None = None

    def apply(self, scene: Scene) -> Result:
        world = scene.world
        if self.page is not None and not (self.data and pdf.is_pdf(self.data)):
            raise Refusal("Only a PDF has pages. Give the PDF, or no page.")
        if world.sheet.picture is None and (self.data is None or self.players_version):
            raise Refusal(
                "This campaign has no picture.", terminal="Lay one with: oxgang picture FILE", page="Choose one first."
            )
        if self.players_version and self.data is None and world.sheet.players_picture is None:
            raise Refusal("The picture has no players' version. Give its file.")
        name = "players' version" if self.players_version else "picture"
        if self.remove:
            world.sheet = replace(world.sheet, players_picture=None)
            world.new_pictures["players_picture"] = None
            if not self.players_version:
                world.sheet, world.new_pictures["picture"] = replace(world.sheet, picture=None), None
            # Or they would be left looking at the referee's own.
            return Result(text=" ".join([f"Removed the {name}.", *_set_shown(world, None)]))
        done, remarks = list[str](), list[str]()
        if self.data is not None:
            remarks += self._lay(world, checked(self.data, "That picture"))
            done.append("laid under the map")
        if self.anchors:
            remarks += self._line_up(world)
            done.append(f"lined up by {words.listing([world.grid.parse(anchor[0]) for anchor in self.anchors])}")
        if self.opacity is not None:
            if not 0 <= self.opacity <= 1:
                raise Refusal("Opacity runs from 0, unseen, to 1, solid. Give one between, as in 0.6.")
            world.sheet = replace(world.sheet, picture=replace(_laid(world), opacity=self.opacity))
            done.append(f"shown at {self.opacity:.0%}")
        if self.players_see is not None:
            remarks += _set_shown(world, self.players_see)
        if not (done or remarks):
            raise Refusal("Say what to do with the picture: line it up, set its opacity, show it or remove it.")
        return Result(text=" ".join([*([f"The {name} is {words.listing(done)}."] if done else []), *remarks]))

    def _lay(self, world: World, data: bytes) -> list[str]:
        from oxgang.formats.maps import pixels

        data = pixels.page_of(data, self.page) if pdf.is_pdf(data) else data
        if (kind := media_type(data)) is None:
            raise Refusal("That is not a PNG, JPEG or WebP picture, or a PDF. Save it as one of those.")
        picture = pixels.described(data, kind)
        if self.players_version:
            pixels.check_cuttable(picture.width, picture.height)
            world.sheet = replace(world.sheet, players_picture=_over(_laid(world), picture))
            world.new_pictures["players_picture"] = data
            return []
        remarks = _set_shown(world, None) if self.players_see is None else []
        remarks += ["The old picture's players' version has gone with it."] * bool(world.sheet.players_picture)
        world.sheet = replace(world.sheet, picture=_covering(world, picture), players_picture=None)
        world.new_pictures |= {"picture": data, "players_picture": None}
        return remarks

    def _line_up(self, world: World) -> list[str]:
        second, remarks = world.sheet.players_picture, []
        own = second if self.players_version and second else _laid(world)
        picture, grid = lining.lined_up(world.grid, own, self.anchors)
        if grid != world.grid:
            lining.restagger(world, grid)
            remarks.append(f"Its {lining.stagger(grid)}, so now the map's do.")
        elif not lining.shows_stagger(grid, self.anchors):
            line = "row" if grid.pointy else "column"
            remarks.append(
                f"That holds only if its {lining.stagger(grid)}. To be sure, add a third hex, in the next {line} to "
                "one of those."
            )
        if own is second:
            world.sheet = replace(world.sheet, players_picture=picture)
        else:
            second = _over(picture, second) if second and not second.lined_up else second
            world.sheet = replace(world.sheet, picture=picture, players_picture=second)
        return remarks


def picture_of(campaign: Campaign, *, players_version: bool = False) -> tuple[Picture, bytes] | None:
    """The whole of it, which is for the referee's eyes only, so there is none in solo play."""
    with inside(campaign.view()) as held:
        sheet = held.world.sheet
        picture = sheet.picture and (sheet.players_picture if players_version else sheet.picture)
        return (picture, held.picture(picture)) if picture else None


def media_type(data: bytes) -> MediaType | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if data.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    return "image/webp" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def _laid(world: World) -> Picture:
    assert world.sheet.picture is not None
    return world.sheet.picture


def _set_shown(world: World, shown: bool | None) -> list[str]:
    """None takes it from the players if they had it, and otherwise says nothing."""
    from oxgang.formats.maps import pixels

    if (picture := world.sheet.picture) is None or (shown is None and not picture.players_see):
        return []
    theirs = world.sheet.players_picture or picture
    if shown:
        pixels.check_cuttable(theirs.width, theirs.height)
    world.sheet = replace(world.sheet, picture=replace(picture, players_see=bool(shown)))
    name = "the picture" if theirs is picture else "their version"
    return [f"Players see {name} in the hexes that they have seen." if shown else "Players no longer see a picture."]


def _covering(world: World, picture: Picture) -> Picture:
    """Spread over the whole map, until it is lined up."""
    xs, ys = zip(*(world.grid.centre(hex.label) for hex in world.hexes()), strict=True)
    scale = max((max(xs) - min(xs) + 2) / picture.width, (max(ys) - min(ys) + 2) / picture.height)
    return replace(picture, x=min(xs) - 1, y=min(ys) - 1, scale=scale)


def _over(first: Picture, second: Picture) -> Picture:
    """`second` with its corners on those of `first`, whatever its size."""
    across = first.scale * (first.width / second.width or 1)
    down = first.scale * first.stretch * (first.height / second.height or 1)
    return replace(second, x=first.x, y=first.y, scale=across, stretch=down / across)
