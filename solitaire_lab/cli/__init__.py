"""The `solitaire-lab` command: a thin shell for what does not belong in a notebook."""

import json
import os
import signal
import sys
import threading
import warnings
from argparse import Namespace
from collections.abc import Sequence

from solitaire_lab.cli import arguments, copies, deals, homework, odds, teaching, terminal

__all__ = ["main"]

COMMANDS = {
    "simulate": odds.simulate,
    "solve": odds.solve,
    "play": deals.play,
    "export": deals.export,
    "class": teaching.run_class,
    "homework": homework.write_course,
    "notebooks": copies.notebooks,
    "site": copies.site,
}
FAILURE, MISTAKE, STOPPED = 1, 2, 130
GRACE_SECONDS = 0.2  # for each thread to end after Ctrl+C


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0, or 2 for a mistake, 1 for a failure and 130 if stopped."""
    terminal.spell_out_suits()
    # Batch systems stop a job with SIGTERM: treat it as Ctrl+C, so that the checkpoint is saved.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _status_of(argv)
    finally:
        signal.signal(signal.SIGTERM, handler)
    if status == STOPPED and argv is None:  # this is the program itself, not a call from another
        _leave_busy_threads()
    return status


def _status_of(argv: Sequence[str] | None) -> int:
    args = Namespace()
    try:
        args = arguments.parser().parse_args(argv)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: terminal.say(message, args)
            report = COMMANDS[args.command](args)
        print(json.dumps(report.data) if args.json else "\n".join(report.lines), flush=True)
    except KeyboardInterrupt:
        resumes = getattr(args, "checkpoint", None)
        terminal.say("stopped; the same command resumes" if resumes else "stopped", args)
        return STOPPED
    except ValueError as error:
        terminal.say(error, args)
        return MISTAKE
    except BrokenPipeError:  # as with `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILURE
    except OSError as error:
        terminal.say(f"{error.filename}: {error.strerror}" if error.filename else error, args)
        return MISTAKE if isinstance(error, FileExistsError) else FAILURE
    except MemoryError:
        terminal.say("out of memory", args)
        return FAILURE
    return 0


def _leave_busy_threads() -> None:
    """Python would wait for a thread that is still compiling, though all is saved by now."""
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join(GRACE_SECONDS)
            if thread.is_alive():
                sys.stderr.flush()
                os._exit(STOPPED)
