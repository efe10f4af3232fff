"""Every kind of import moves its bar from first to last, and can be stopped wherever it does."""

import books
import pytest
from test_keys_in import ods, written, xlsx

from oxgang import Campaign, commands
from oxgang.errors import Cancelled
from oxgang.formats import archive
from oxgang.formats.maps import create_from_map, import_map
from oxgang.formats.maps.prose import printed
from oxgang.progress import told_to

HEXES = books.labels(4, 4)
ROWS = [["Hex", "Terrain", "Description"], *([hex, "forest", f"{hex} {'trees ' * 2000}"] for hex in HEXES)]
FILES = {
    "map.wxx": lambda wxx: wxx(columns=["0101"] * 6),
    "key.xlsx": lambda _: xlsx({"Key": ROWS}),
    "key.ods": lambda _: ods(ROWS),
    "key.csv": lambda _: written(ROWS),
    "map.txt": lambda _: "".join(f"{hex} forest\n" for hex in HEXES),
    "key.md": lambda _: "".join(f"## {hex} A mill\n\nIt grinds.\n\n" for hex in HEXES),
    "book.pdf": lambda _: books.book(with_map=False),
}


def stopped_all_along(work, folder):
    """`work(progress)` is cancelled ever later, until it is let finish. Returns all that it then reported."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

    before = files()
    for stop in (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1):
        raised = []

        def cancel(done, total, stop=stop, raised=raised):
            if done >= stop * total and not raised:
                raised.append(done)
                raise Cancelled

        printed._last.clear()
        with pytest.raises(Cancelled):
            work(cancel)
        assert files() == before
    told = []
    printed._last.clear()
    work(lambda done, total: told.append(done / total))
    assert files() != before
    assert (told[0], told[-1], told) == (0, 1, sorted(told))
    return told


@pytest.mark.parametrize("name", FILES)
def test_a_new_campaign_is_made_whole_or_not_at_all(name, saved, wxx, tmp_path):
    file = saved(FILES[name](wxx), name)
    told = stopped_all_along(lambda to: create_from_map(tmp_path / "new.oxgang", file, progress=to), tmp_path)
    reading, saving = ([one for one in told if low < one < high] for low, high in ((0, 0.35), (0.85, 1)))
    assert min(len(reading), len(saving)) >= 2


@pytest.mark.parametrize("name", FILES)
def test_a_listeners_own_error_is_never_blamed_on_the_file(name, saved, wxx, tmp_path):
    def listener(done, _):
        if done:
            raise ValueError("Enough.")

    printed._last.clear()
    with pytest.raises(ValueError, match=r"^Enough\.$"):
        create_from_map(tmp_path / "new.oxgang", saved(FILES[name](wxx), name), progress=listener)


def test_an_import_into_a_campaign_is_stopped_even_while_it_is_saved(plains, saved):
    file = saved(FILES["key.md"](None), "key.md")
    told = stopped_all_along(lambda to: import_map(plains, file, progress=to), plains.path.parent)
    assert len([one for one in told if one > 0.65]) > len(HEXES)
    assert [entry.action for entry in plains.log()] == ["import"]


def test_a_restore_is_whole_or_not_at_all(plains, tmp_path):
    plains.do(commands.Paint("hills", ("0101..0505",)))
    plains.survey()
    plains.undo()
    data, path = archive.dump(plains), tmp_path / "restored.oxgang"

    def restore(progress):
        with told_to(progress):
            archive.restore(data, path).close()

    assert len(stopped_all_along(restore, tmp_path)) > 100
    with Campaign.open(path) as restored:
        assert archive.dump(restored) == data


def test_a_listener_may_read_the_campaign_at_any_step(plains, saved):
    elsewhere = [["Hex", "Terrain"], *([f"20{row}", "forest"] for row in range(20, 30))]
    stood = set()
    import_map(
        plains,
        saved(written(elsewhere), "key.csv"),
        mode="replace",
        progress=lambda *_: stood.add(plains.status().groups[0].here.terrain),
    )
    assert stood == {"plains", "forest"}
