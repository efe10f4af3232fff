"""Time, counted in whole hours from the midnight that begins day 1."""

WATCH = 4
DAWN = 6
DUSK = 18
START = DAWN


def day(time: int) -> int:
    return time // 24 + 1


def hour(time: int) -> int:
    return time % 24


def at(day: int, hour: int) -> int:
    return (day - 1) * 24 + hour


def is_night(time: int) -> bool:
    return not DAWN <= time % 24 < DUSK


def next_dawn(time: int) -> int:
    return time + 24 - (time - DAWN) % 24


def next_watch(time: int) -> int:
    return time + WATCH - (time - DAWN) % WATCH


def written(time: int) -> str:
    return f"day {day(time)}, {hour(time):02}:00"
