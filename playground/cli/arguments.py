"""The commands and their options."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from playground.core.declarations import declared
from playground.files.errors import UsageError
from playground.i18n import ENGLISH, LANGUAGES, tr
from playground.models import MODELS
from playground.pictures.tabs import tabs_of
from playground.practice.problems import MOST_VARIANTS, USUAL_VARIANTS

CANVAS = "canvas"
SIDES = range(200, 8001)  # Of a picture, in pixels


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str) -> None:
        super().__init__(prog, usage, description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise UsageError(tr("{problem}. See {command} --help.", problem=message, command=self.prog))


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """With no command, the first argument is a file, so argparse's subcommands will not do."""
    parsers = {"train": _train, "export": _export, "sweep": _sweep, "homework": _homework}
    if not arguments or arguments[0] not in parsers:
        return _window().parse_args(arguments, argparse.Namespace(command=None))
    command, *rest = arguments
    return parsers[command]().parse_args(_joined(rest), argparse.Namespace(command=command))


def _joined(arguments: Sequence[str]) -> list[str]:
    """Join `--start -1,2,0` with an equals sign, or its value would be taken for an option."""
    joined: list[str] = []
    for argument in arguments:
        follows_option = joined and re.fullmatch(r"--[a-z][-a-z\d]*|-C", joined[-1])
        if follows_option and re.match(r"-[\d.]|-inf", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _window() -> Parser:
    usage = "\n       ".join(
        [
            "%(prog)s [FILE] [--learner FILE.py]",
            "%(prog)s train FILE [options]",
            "%(prog)s export FILE OUT [options]",
            "%(prog)s sweep FILE --over C=0.1,1,10 [options]",
            "%(prog)s homework FOLDER --model M --variants N [options]",
        ]
    )
    about = tr("Open the window. For the options of a command, add --help to it.")
    parser = Parser("playground", usage, about)
    parser.add_argument("file", metavar="FILE", nargs="?", help=_about_file())
    _add_learner(parser)
    return parser


def _train() -> Parser:
    about = tr("Train with no display, and print a report.")
    parser = Parser("playground train", "%(prog)s FILE [options]", about)
    parser.add_argument("file", metavar="FILE", help=_about_file())
    parser.add_argument("--json", action="store_true", help=tr("Print one JSON object."))
    parser.add_argument("--trace", action="store_true", help=tr("Add every step."))
    about = tr("A second table. Its rows are printed with the model's predictions.")
    parser.add_argument("--predict", metavar="FILE", type=Path, help=about)
    _add_shared(parser)
    return parser


def _export() -> Parser:
    about = tr("Write a picture, a step table, a script or the data, with no display.")
    parser = Parser("playground export", "%(prog)s FILE OUT [options]", about)
    add = parser.add_argument
    add("file", metavar="FILE", help=_about_file())
    about = tr(
        "A picture (.png, .svg, .pdf), an animation (.gif), the step table (.csv, .md, .tex), "
        "a script (.py) or a document (.playground)."
    )
    add("out", metavar="OUT", type=Path, help=about)
    about = tr("The step to show. The default is a document's own, or else the end.")
    add("--step", metavar="K", type=_step, help=about)
    instead = parser.add_mutually_exclusive_group()
    about = tr("Write a sheet to fill in (also as .pdf), worked up to --step or the first step.")
    instead.add_argument("--worksheet", action="store_true", default=None, help=about)
    about = tr("Write the data as .csv, instead of the steps.")
    instead.add_argument("--data", action="store_true", default=None, help=about)
    about = tr("A second table. Write its rows as .csv, with the model's predictions.")
    instead.add_argument("--predict", metavar="FILE", type=Path, help=about)
    views = [CANVAS, *{tab.key: None for model in MODELS.values() for tab in tabs_of(model)}]
    add("--view", choices=views, help=tr("What a picture shows. The default is the canvas."))
    about = tr("A picture's width and height, as on a screen. A PNG has twice the pixels each way.")
    add("--size", metavar="WxH", type=_size, help=about)
    add("--theme", choices=["light", "dark"], help=tr("A picture's colours."))
    _add_shared(parser)
    return parser


def _sweep() -> Parser:
    about = tr("Try values of numeric settings, and score each by cross-validation.")
    parser = Parser("playground sweep", "%(prog)s FILE --over NAME=VALUES [options]", about)
    add = parser.add_argument
    add("file", metavar="FILE", help=_about_file())
    about = tr("A setting and its values, as in C=0.1,1,10. Give it again for another setting.")
    add("--over", metavar="NAME=VALUES", action="append", required=True, help=about)
    about = tr("The number of folds, 5 by default. With all, one row at a time is left out.")
    add("--folds", metavar="K|all", default="5", help=about)
    add("--json", action="store_true", help=tr("Print one JSON object."))
    _add_shared(parser)
    return parser


def _homework() -> Parser:
    from playground.cli import settings  # The window starts sooner without.

    about = tr("Write a sheet for each student and one key, as PDF and as LaTeX.")
    usage = "%(prog)s FOLDER --model M --variants N [options]"
    parser = Parser("playground homework", usage, about)
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help=tr("It is made if it does not exist."))
    models = [key for key, model in MODELS.items() if model.practice]
    add("--model", choices=models, required=True, help=tr("The model to set problems for."))
    about = tr("How many different sheets to write.")
    add("--variants", metavar="N", type=_variants, default=USUAL_VARIANTS, help=about)
    about = tr("The same seed gives the same sheets.")
    add("--seed", metavar="S", dest="variant_seed", type=_step, default=0, help=about)
    _add_language(parser)
    group = parser.add_argument_group(tr("the model"))
    names = {name for key in models for name in declared(MODELS[key].settings)}
    settings.add_model_settings(group, names - {"seed"})
    return parser


def _about_file() -> str:
    return tr("A data file, a .playground document, or an example such as example:iris.")


def _add_learner(parser: Parser) -> None:
    about = tr("Run your own code: a generator fit(X, y) that yields w, b after each update.")
    parser.add_argument("--learner", metavar="FILE.py", type=Path, help=about)


def _add_language(parser: Parser) -> None:
    about = tr("The language of reports, tables and pictures.")
    parser.add_argument("--language", choices=list(LANGUAGES), default=ENGLISH, help=about)


def _add_shared(parser: Parser) -> None:
    from playground.cli import settings  # The window starts sooner without.

    _add_language(parser)
    _add_learner(parser)
    settings.add_options(parser)
    add = parser.add_argument_group(tr("the data")).add_argument
    add("--target", metavar="COLUMN", help=tr("The column to predict: a name, or a number from 1."))
    about = tr("The columns to learn from, with commas between them.")
    add("--features", metavar="COLUMNS", type=_names, help=about)
    about = tr("Columns of numbers that are really categories, with commas between them.")
    add("--categories", metavar="COLUMNS", type=_names, help=about)
    about = tr("The class that is +1. Of more than two, it stands against the rest.")
    add("--positive", metavar="CLASS", help=about)
    add("--sheet", help=tr("A workbook's sheet: a name, or a number from 1."))
    add("--separator", help=tr("One character, or tab, space, comma or semicolon."))
    add("--encoding", help=tr("The text's encoding, such as utf-8, gbk or cp1252."))
    add("--decimal", metavar="MARK", help=tr("The decimal mark: a point or a comma."))
    about = tr("Whether the day or the month comes first in a date like 01/02/2024.")
    add("--date-order", choices=["dmy", "mdy"], help=about)
    about = tr("Whether the first row names the columns.")
    add("--header", action=argparse.BooleanOptionalAction, help=about)


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(","))


def _step(text: str) -> int:
    if not re.fullmatch(r"\d{1,12}", text):
        raise argparse.ArgumentTypeError(tr("give a whole number from 0"))
    return int(text)


def _variants(text: str) -> int:
    if not re.fullmatch(r"\d{1,6}", text) or not 1 <= int(text) <= MOST_VARIANTS:
        problem = tr("give a whole number from 1 to {most}", most=MOST_VARIANTS)
        raise argparse.ArgumentTypeError(problem)
    return int(text)


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,6})[x×](\d{1,6})", text.lower())
    if not sides or any(int(side) not in SIDES for side in sides.groups()):
        raise argparse.ArgumentTypeError(
            tr("give two numbers from {low} to {high}, as in 960x720", low=SIDES[0], high=SIDES[-1])
        )
    return int(sides[1]), int(sides[2])
