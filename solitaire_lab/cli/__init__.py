"""The `solitaire-lab` command: a thin shell for what does not belong in a notebook."""

import io
import json
import os
import re
import signal
import sys
import warnings
from collections.abc import Sequence

from solitaire_lab.cli import arguments, copies, deals, odds

__all__ = ["main"]

COMMANDS = {
    "simulate": odds.simulate,
    "solve": odds.solve,
    "play": deals.play,
    "export": deals.export,
    "notebooks": copies.notebooks,
}


def _say(message: object, *_: object, **__: object) -> None:
    """One line on stderr, with Python's keyword arguments spelt as options."""
    line = " ".join(re.sub(r"(?<!:)\n\s*- ", "; ", str(message)).replace("\n- ", " ").split())
    line = re.sub(r"\b(partial|exact)=True", r"--\1", line)
    line = re.sub(r"""\b(notation|first|objective)=(["']?)(\w+)\2""", r"--\1 \3", line)
    line = line.replace('precision="float32"', "leaving out --float64")
    print(f"solitaire-lab: {line}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0, or 2 for a mistake, 1 for a failure and 130 if stopped."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has suit symbols
    # Batch systems stop a job with SIGTERM: treat it as Ctrl+C, so that the checkpoint is saved.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    args = None
    try:
        args = arguments.parser().parse_args(argv)
        with warnings.catch_warnings():
            warnings.showwarning = _say
            report = COMMANDS[args.command](args)
        print(json.dumps(report.data) if args.json else "\n".join(report.lines), flush=True)
    except KeyboardInterrupt:
        _say("stopped" + "; the same command resumes" * bool(getattr(args, "checkpoint", None)))
        return 130
    except ValueError as error:
        _say(error)
        return 2
    except BrokenPipeError:  # as with `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        _say(f"{error.filename}: {error.strerror}" if error.filename else error)
        return 1
    except MemoryError:
        _say("out of memory")
        return 1
    finally:
        signal.signal(signal.SIGTERM, handler)
    return 0
