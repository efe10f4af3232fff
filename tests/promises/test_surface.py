from surface import pinned, surface


def test_nothing_promised_has_gone_and_nothing_new_is_unpinned():
    promised, now = pinned(), surface()
    assert sorted(promised - now) == [], "Programs rely on these. Put them back."
    assert sorted(now - promised) == [], "If these are meant to last for good, run tests/promises/surface.py."
