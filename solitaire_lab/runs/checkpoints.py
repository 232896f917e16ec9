"""When a run is saved as it plays, what it may resume from, and what a save may replace."""

import secrets
import time
from collections import Counter
from collections.abc import Generator
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solitaire_lab._common import checks
from solitaire_lab._common.files import File
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab.runs import game_ranges, kept, saving
from solitaire_lab.runs.experiment import counts_of, results_in_chunks, threads_for
from solitaire_lab.runs.game_ranges import Ranges
from solitaire_lab.runs.pools import Pool
from solitaire_lab.runs.progress import stopping_briefly
from solitaire_lab.runs.record import Part, Record
from solitaire_lab.runs.workers import in_chunks

CHECKPOINT_SECONDS = 5.0
PLAY_PER_SAVE = 10  # play lasts at least so many times as long as a save, which may be large


class Options(NamedTuple):
    """The arguments of `simulate` that have no say in the results."""

    workers: int | None
    executor: Pool | None
    progress: bool
    checkpoint: File | None


def seed_or_new(seed: int | None, checkpoint: File | None = None) -> int:
    """`seed`, checked; or else the checkpoint's; or else a fresh one short enough to write down."""
    if seed is not None:
        return checks.whole("seed", seed, 0, checks.LARGEST)
    saved = None if checkpoint is None else saving.read_if_there(checkpoint)
    return saved.experiment.seed if saved else secrets.randbits(32)


def resumed(record: Record, wanted: Ranges, options: Options) -> tuple[Record, Options]:
    """The record to play on from, which is the checkpoint's if that has more; and how to play."""
    workers, executor, _, checkpoint = options
    saved = None if checkpoint is None else saving.read_if_there(checkpoint)
    refusal = "cannot extend" if saved is None else f"cannot resume from {checkpoint}"
    known = record.kept
    if saved is not None:
        surplus = _surplus(saved, wanted, "were not asked for")
        missing = game_ranges.without(wanted, saved.ranges)
        if reason := saved.mismatch(record) or (missing and surplus):
            raise ValueError(f"{refusal}: {reason}")
        known += saved.kept
        if surplus:  # a later step took the run further; counts cannot be cut, so play its start
            options = options._replace(checkpoint=None)
        elif game_ranges.without(saved.ranges, record.ranges):
            record = replace(record, ranges=saved.ranges, tally=saved.tally, kept=saved.kept)
    if reason := kept.change(record.experiment, known, workers, executor):
        raise ValueError(f"{refusal}: {reason}")
    return record, options


def played(record: Record, wanted: Ranges, options: Options) -> Record:
    """`record` with all the wanted games. It is saved now and then, and however play ends."""
    checkpoint = options.checkpoint
    parts = _parts(record, game_ranges.without(wanted, record.ranges), options)
    waiting: list[Part] = []
    results_waiting = 0
    due = 0.0  # the first save comes at once, to find a bad path early
    try:
        with advice_on_stopping(checkpoint), closing(parts):
            for part in parts:
                waiting.append(part)
                results_waiting += len(part.counts)
                # To add parts sorts the whole tally, so they wait until they are as long as it is.
                if results_waiting > len(record.tally):
                    record, waiting, results_waiting = record.plus(*waiting), [], 0
                if checkpoint is not None and (started := time.monotonic()) > due:
                    save(record.plus(*waiting), checkpoint)
                    ended = time.monotonic()
                    due = ended + max(CHECKPOINT_SECONDS, PLAY_PER_SAVE * (ended - started))
    finally:
        record = record.plus(*waiting)
        if checkpoint is not None and record.games:
            save(record, checkpoint)
    return record


def save(record: Record, path: File, overwrite: bool = False) -> None:
    """Write the record. Unless told to, it replaces nothing but an earlier part of itself."""
    if (saved := saving.read_if_there(path)) is None:
        with suppress(FileExistsError):  # another process has just made the file
            return saving.write(record, path, new=True)
        saved = saving.read(path)
    if not overwrite and (reason := _loss(saved, record)):
        without = Argument("overwrite", True)
        raise FileExistsError(Message(f"will not replace {path} without ", without, ": ", reason))
    if overwrite or saved.ranges != record.ranges:
        saving.write(record, path)


def advice_on_stopping(checkpoint: File | None) -> AbstractContextManager[None]:
    """If the user stops the block, a notebook says what became of the games."""
    if checkpoint is None:
        return stopping_briefly(
            "The run was stopped, and its games were not kept.\n"
            'With checkpoint="run.json" it is saved as it goes, and the same call resumes it.'
        )
    return stopping_briefly(
        f'The run was stopped. The same call, with checkpoint="{checkpoint}", resumes it.'
    )


def _parts(record: Record, todo: Ranges, options: Options) -> Generator[Part, None, None]:
    """Workers send back little but counts, so a chunk may be of any size."""
    experiment = record.experiment
    workers, executor, progress, _ = options
    if experiment.batch_size is not None:
        for games, results in results_in_chunks(experiment, todo, workers, executor, progress):
            yield Part((games,), counts_of(results))
        return
    unwatched = kept.games_to_watch(experiment) - (record.games if record.kept else 0)
    watched = todo[0][: max(unwatched, 0)] if todo else range(0)
    task = partial(kept.counts_and_candidates, experiment, watched)
    workers = threads_for(experiment.in_python, workers, executor)
    with closing(in_chunks(task, todo, workers, executor, progress, checks.LARGEST)) as chunks:
        for games, (counts, candidates) in chunks:
            yield Part((games,), counts, candidates)


def _loss(saved: Record, record: Record) -> str:
    """What would be lost if `record` took the place of `saved`."""
    if reason := saved.mismatch(record) or _surplus(saved, record.ranges, "this run lacks"):
        return reason
    if Counter(dict(saved.tally)) - Counter(dict(record.tally)):
        return "it has other counts for the same games"
    return kept.disagreement(saved.kept, record.kept)


def _surplus(saved: Record, ranges: Ranges, which: str) -> str:
    extra = game_ranges.without(saved.ranges, ranges)
    return f"it holds {game_ranges.text(extra)}, which {which}" if extra else ""
