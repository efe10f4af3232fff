import io
import re
from xml.etree import ElementTree

import pypdf

from oxgang import Grid
from oxgang import commands as do
from oxgang.formats import exports

GRIDS = [Grid(pointy, shift) for pointy in (False, True) for shift in ("even", "odd")]
SVG = "{http://www.w3.org/2000/svg}"


def rendered(campaign, format, *, players=False, paper="a4"):
    return exports.render(campaign, format, players=players, paper=paper, folder="scene")


def pages(pdf):
    return [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def lettering(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def played(campaign):
    """A little of everything, with given dice."""
    campaign.do(do.Paint("water", ("0101..0901",)))
    campaign.do(do.Paint("forest", ("0606..0808",)))
    campaign.do(do.Draw("river", ("0309", "0301")))
    campaign.do(do.Draw("road", ("0105", "0905")))
    campaign.do(do.NameHex("0505", "Greyfen"))
    keep = {"title": "Orm's Keep", "category": "fortification", "name": "keep", "text": "A tunnel runs to [[0402]]."}
    campaign.do(do.Key("0707", "site", keep))
    campaign.do(do.Note("0707", "The steward lies."))
    campaign.survey(dice=[1, 1, 4, 3, 6, 2])
    campaign.move("n")
    campaign.do(do.Journal("We saw smoke."))
    return campaign
