"""Rolling with nothing saved."""

import click

from oxgang.campaign import founding, rolling
from oxgang.cli import common, show


@click.command()
@click.argument("what", nargs=-1, required=True, metavar="survey|explore|TABLE|DICE")
@click.option("--clues", type=int, default=0, help="Clues in hand, for explore.")
@click.option("--seed", type=int, help="Roll the same every time.")
@common.dice_option
@common.ask_option
@common.choose_option
@common.campaign_option
@common.json_option
def roll(
    what: tuple[str, ...],
    clues: int,
    seed: int | None,
    dice: tuple[str, ...],
    ask: bool,
    choose: tuple[str, ...],
    file: str | None,
    as_json: bool,
) -> None:
    """Roll a survey, a Turn, a table or plain dice. Nothing is saved.

    It needs no campaign, but uses the tables and house rules of one that is named or at hand.

    \b
    Examples:
      oxgang roll survey
      oxgang roll occupiers --dice 4
      oxgang roll 2d6+1
    """
    campaign = common.open_if_any(file)

    def attempt(faces: list[int], ask: bool) -> rolling.Rolled:
        return rolling.roll(" ".join(what), campaign, dice=faces, ask=ask, choose=choose, clues=clues, seed=steady)

    # Asking plays the roll again for each die, so its choices must come out alike each time.
    steady = founding.new_seed() if seed is None else seed
    rolled = common.with_dice(attempt, dice, ask)
    if as_json:
        show.as_json(rolled)
    else:
        show.say(rolled.text, bold=True)
        show.rolls(rolled.rolls)
