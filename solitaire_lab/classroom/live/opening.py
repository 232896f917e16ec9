"""Which class a command opens: the one that was open, unless its options describe another."""

import json
from typing import Any

from solitaire_lab._common import checks
from solitaire_lab.cards import POKER, checked_pack
from solitaire_lab.classroom.kit.kit import OBJECTIVE
from solitaire_lab.classroom.live.games import Settings
from solitaire_lab.classroom.live.migration import migrate
from solitaire_lab.classroom.live.record import Record
from solitaire_lab.runs.checkpoints import seed_or_new


def open_class(record: Record, given: dict[str, Any], janine: bool, language: str | None) -> bool:
    """Resume a class or make one, and say whether it is new. `given` has some of its settings."""
    options = json.dumps([janine, given], default=str)
    with record.db:
        if not record.teacher:
            migrate(record, given.get("objective", OBJECTIVE), language or "en")
        last = record[record.teacher["open"]] if record.teacher else None
        # The same command resumes whichever class the projector has opened since.
        if last and (options == record.teacher["options"] or _fits(last.settings, given, janine)):
            register = last
        else:
            register = record.new(_settings(given, janine), last.row["language"] if last else "en")
        register.set("language", language or register.row["language"])
        record.db.execute("UPDATE teacher SET options = ?", [options])
    return register is not last


def _fits(settings: Settings, given: dict[str, Any], janine: bool) -> bool:
    agrees = all(getattr(settings, name) == value for name, value in given.items())
    return agrees and not (janine and settings.variant is None)


def _settings(given: dict[str, Any], janine: bool) -> Settings:
    deck, seed = checked_pack(given.get("deck", POKER), "a class"), seed_or_new(given.get("seed"))
    if janine:
        return Settings(deck, seed, None, given.get("variant", 0))
    objective = checks.whole("objective", given.get("objective", OBJECTIVE), 2, len(deck))
    return Settings(deck, seed, objective, None)
