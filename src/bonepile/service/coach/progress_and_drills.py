"""Questions about a player's progress and drills. The page keeps what they are made from."""

from __future__ import annotations

from typing import Any

from bonepile.coach.drills import Drill
from bonepile.coach.progress import Summary
from bonepile.coach.progress import progress as progress_over
from bonepile.service.coach.requests import DrillRequest, ProgressRequest


def progress(request: ProgressRequest) -> dict[str, Any]:
    return progress_over([Summary(**dict(game)) for game in request.games]).to_dict()


def drill(request: DrillRequest) -> dict[str, Any]:
    """The verdict on a try, and the drill as it then stands. No move gives up."""
    posed = Drill.from_dict(request.drill.model_dump(mode="json", exclude_unset=True))
    is_right, choice = posed.attempt(request.move or posed.played)
    return {
        "is_right": is_right,
        "choice": choice.to_dict(),
        "drill": posed.after(is_right, request.today).to_dict(),
    }
