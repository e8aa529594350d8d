"""Whether a submission is late, which Gradescope leaves us to work out from its dates."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from mazekit.errors import MazeError


def is_late(metadata_file: Path) -> bool:
    """Use the time of handing in, never the clock, since an instructor may run us again later."""
    if not metadata_file.exists():  # on a trial run
        return False
    try:
        metadata = json.loads(metadata_file.read_bytes())
        due_dates = _due_dates(metadata)
        return bool(due_dates) and datetime.fromisoformat(metadata["created_at"]) > max(due_dates)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"cannot tell whether the submission is late ({error!r})"
        raise MazeError(cause, file=str(metadata_file)) from None


def _due_dates(metadata: dict[str, Any]) -> list[datetime]:
    """Give one for each member of the group. A student's own date includes any extension."""
    usual = metadata["assignment"]["due_date"]
    users = metadata.get("users") or [{}]
    dates = ((user.get("assignment") or {}).get("due_date") or usual for user in users)
    return [datetime.fromisoformat(date) for date in dates if date]
