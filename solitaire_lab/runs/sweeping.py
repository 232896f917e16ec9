"""One run for each combination of some arguments, gathered in a table."""

import inspect
import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import pandas as pd

from solitaire_lab._common.checks import FixedObjectiveError
from solitaire_lab._common.messages import name_of
from solitaire_lab.cards import Deck
from solitaire_lab.runs.checkpoints import seed_or_new
from solitaire_lab.runs.progress import one_step, progress_bar
from solitaire_lab.runs.run import Run
from solitaire_lab.shuffle import OwnShuffle
from solitaire_lab.stats import AsNumber, Estimate, Mean

FIGURES = ("wins", "rate", "low", "high", "mean", "mean low", "mean high", "value")


class _Choice(NamedTuple):
    place: int
    label: object
    value: Any


def sweep(
    function: Callable[..., Any],
    over: Mapping[str, Iterable[Any]],
    /,
    *,
    progress: bool = True,
    **fixed: Any,
) -> pd.DataFrame:
    """Simulate every combination of some arguments, and give a tidy table of the results.

    Parameters
    ----------
    function : callable
        Any of the `simulate` functions, or your own that returns a run, a number, or a figure with
        an interval, such as an `Estimate`. It is called with keyword arguments.
    over : dict
        For each argument to vary, a list of its values, or a dict of label to value. Without
        labels, decks, rules, shuffles and functions go by their names.
    progress : bool
        Whether a long sweep shows its one bar.
    **fixed
        The arguments that stay the same, such as `games` and `seed`. `objective`, here or in
        `over`, is the largest result that wins: the function must take it, or return a run. If the
        function takes a `seed` and is given none, one is drawn for all the rows.

    Returns
    -------
    DataFrame
        A row for each combination: its labels, then games, wins, rate, low, high, mean, mean low
        and mean high. The limits are those of 95% intervals. Without an objective each row has
        its game's default: a column says which if they differ, and a game with none has no rate.
        If some rows are only bounds, as foresight's are, a column `kind` says which.
        The seed is kept in `.attrs["seed"]`.

    Examples
    --------
    >>> from solitaire_lab import sweep
    >>> decks = [Deck.poker(), Deck.piquet()]
    >>> table = sweep(impossible.simulate, {"deck": decks}, games=1e5, seed=1, objective=2)
    >>> table[["deck", "games", "wins"]]
         deck   games  wins
    0   poker  100000   112
    1  piquet  100000  12...
    """
    if not callable(function):
        raise TypeError(
            f"sweep takes a function, such as impossible.simulate, not {function!r:.80}"
        )
    choices = _checked_choices(over, fixed)
    takes = inspect.signature(function).parameters
    if (
        "seed" in takes
        and takes["seed"].default in (None, inspect.Parameter.empty)
        and "seed" not in over
    ):
        fixed["seed"] = seed_or_new(fixed.get("seed"))

    outcomes: dict[tuple[int, ...], Any] = {}
    rows, row_outcomes = [], []
    with progress_bar(math.prod(map(len, choices.values())), " rows", progress) as advance:
        for combination in itertools.product(*choices.values()):
            chosen = dict(zip(choices, combination, strict=True))
            arguments = fixed | {name: choice.value for name, choice in chosen.items()}
            objective = arguments.get("objective")
            if "objective" not in takes:  # then one run serves every objective
                arguments.pop("objective", None)
            key = tuple(chosen[name].place for name in chosen if name in arguments)
            with one_step(advance):
                if key not in outcomes:
                    outcomes[key] = _outcome(function, takes, arguments)
            outcome = outcomes[key]
            if objective is not None and "objective" not in takes and not isinstance(outcome, Run):
                raise TypeError(
                    f"the objective would be ignored: {name_of(function)} takes none, and returns "
                    "no run to apply it to. Give it an argument called objective, or return the run"
                )
            labels = {name: choice.label for name, choice in chosen.items()}
            rows.append(labels | _figures(outcome, objective))
            row_outcomes.append(outcome)
    experiments = [one.experiment if isinstance(one, Run) else None for one in row_outcomes]
    won_or_lost = all(one and one.fixed_objective is not None for one in experiments)
    if won_or_lost and len(choices.get("objective", ())) > 1:
        raise FixedObjectiveError("cannot vary the objective: these games are simply won or lost")

    table = pd.DataFrame(rows)
    if any(bounds := [one and one.is_bound for one in experiments]):
        table["kind"] = ["bound" if bound else "estimate" for bound in bounds]
    if "objective" not in table and fixed.get("objective") is None and "rate" in table:
        defaults = [one.default_objective if one else None for one in experiments]
        objectives = pd.Series(defaults, dtype="Int64").where(table["rate"].notna())
        if objectives.nunique() > 1:  # or else the rates would seem to measure one thing
            table.insert(len(choices), "objective", objectives)
    if "seed" in fixed:
        table.attrs["seed"] = fixed["seed"]
    return table


def _outcome(
    function: Callable[..., Any], takes: Mapping[str, inspect.Parameter], arguments: dict[str, Any]
) -> Any:
    """Rules that are simply won or lost do without an objective that is optional."""
    try:
        return function(**arguments)
    except FixedObjectiveError:
        if "objective" in arguments and takes["objective"].default is not inspect.Parameter.empty:
            run = function(**{name: arguments[name] for name in arguments if name != "objective"})
            if isinstance(run, Run):
                return run
        raise


def _checked_choices(over: object, fixed: dict[str, Any]) -> dict[str, list[_Choice]]:
    if not isinstance(over, Mapping) or not over:
        example = '{"deck": [Deck.poker(), Deck.piquet()]}'
        raise TypeError(f"sweep needs the arguments to vary, such as {example}, not {over!r:.80}")
    for name in over:
        if name in fixed:
            raise ValueError(f"{name} cannot both vary and stay the same: give it once")
        if name in FIGURES:
            raise ValueError(f"cannot vary an argument called {name}: the table has that column")
    if fixed.get("checkpoint") is not None:
        raise ValueError("a checkpoint holds one run: sweep a function that gives each its own")
    return {name: _choices(name, values) for name, values in over.items()}


def _choices(name: str, values: Any) -> list[_Choice]:
    if isinstance(values, str | Deck) or not isinstance(values, Iterable):
        raise TypeError(f"to vary {name}, give a list or a dict of its values, not {values!r:.80}")
    labelled = dict(values) if isinstance(values, Mapping) else {}
    for value in () if labelled else values:
        # Rows with one label would be averaged in a chart, and nobody would know.
        label = _label(name, value)
        labels = itertools.chain([label], (f"{label} ({n})" for n in itertools.count(2)))
        labelled[next(label for label in labels if label not in labelled)] = value
    if not labelled:
        raise ValueError(f"to vary {name}, give at least one value")
    return [_Choice(place, *pair) for place, pair in enumerate(labelled.items())]


def _label(name: str, value: object) -> object:
    if isinstance(value, str | Real):
        return value
    if value is None:
        return "uniform" if name == "shuffle" else "none"
    if name == "shuffle" and callable(value):
        return OwnShuffle(value).name
    return name_of(value) if callable(value) else str(getattr(value, "name", value))


def _figures(outcome: object, objective: int | None) -> dict[str, object]:
    if isinstance(outcome, Run):
        return _rate(outcome.games, _win_rate(outcome, objective)) | _figures(outcome.mean(), None)
    if isinstance(outcome, Estimate):
        return _rate(outcome.games, outcome)
    if isinstance(outcome, Mean):
        limits = {"mean low": outcome.low, "mean high": outcome.high}
        return {"games": outcome.games, "mean": outcome.value, **limits}
    if isinstance(outcome, AsNumber):  # such as a chance from `win_chance`, or a difference
        return {name: getattr(outcome, name) for name in ("value", "low", "high")}
    if isinstance(outcome, Real):
        return {"value": float(outcome)}
    raise TypeError(
        f"sweep's function must return a run, an Estimate, a Mean or a number, not {outcome!r:.80}"
    )


def _rate(games: int, estimate: Estimate | None) -> dict[str, object]:
    columns = ("wins", "rate", "low", "high")
    return {"games": games} | {name: getattr(estimate, name, math.nan) for name in columns}


def _win_rate(run: Run[Any], objective: int | None) -> Estimate | None:
    if objective is not None and run.experiment.fixed_objective is None:
        return run.at_most(run.most_to_win(objective))
    try:
        return run.win_rate()
    except ValueError:  # the game has no default objective
        return None
