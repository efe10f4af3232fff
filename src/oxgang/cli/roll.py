"""Rolling dice and tables, into the log or with nothing saved."""

import click

from oxgang.campaign import founding, rolling
from oxgang.campaign.commands.rolls import RollDice
from oxgang.cli import common, show
from oxgang.errors import Refusal


@click.command()
@click.argument("what", nargs=-1, required=True, metavar="survey|explore|TABLE|DICE")
@click.option("--clues", type=int, default=0, help="Clues in hand, for explore.")
@click.option("--seed", type=int, help="Roll the same every time.")
@click.option("--log", is_flag=True, help="Save it in the log, for the referee alone. It can then be rerolled.")
@click.option("--public", is_flag=True, help="Save it in the log, for all.")
@click.option("--hex", metavar="HEX", help="Save it in the log, and as a note in this hex.")
@common.dice_option
@common.ask_option
@common.choose_option
@common.campaign_option
@common.json_option
def roll(
    what: tuple[str, ...],
    clues: int,
    seed: int | None,
    log: bool,
    public: bool,
    hex: str | None,
    dice: tuple[str, ...],
    ask: bool,
    choose: tuple[str, ...],
    file: str | None,
    as_json: bool,
) -> None:
    """Roll a survey, a Turn, a table or plain dice. Nothing is saved without --log.

    It needs no campaign, but uses the tables and house rules of one that is named or at hand.

    \b
    Examples:
      oxgang roll survey
      oxgang roll occupiers --dice 4
      oxgang roll 2d6+1
      oxgang roll 4d6kh3          (also 2d20kl1, 'd6!' and 4dF)
      oxgang roll Reaction+2 --public
    """
    if log or public or hex:
        if seed is not None:
            raise Refusal("A roll in the log takes the campaign's own dice. Leave out --seed, or give --dice.")
        request = common.Request(file, as_json, players=False, group=None)
        request.dice, request.ask, request.choose = dice, ask, choose
        request.do(RollDice(" ".join(what), public, hex, clues))
        return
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


@click.command()
@click.argument("hex")
@click.option("--entry", type=int, help="Its number in the log. Default: the latest roll.")
@click.option("--public", is_flag=True, help="The players see it too.")
@common.map_change
def drop(request: common.Request, hex: str, entry: int | None, public: bool) -> None:
    """Write a logged roll in a hex, as a note."""
    request.play(lambda _: rolling.drop_roll(request.campaign, hex, entry, public=public))
