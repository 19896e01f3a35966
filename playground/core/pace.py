"""Play hurries through steps that change too little to be seen."""

import numpy as np

from playground.core.frame import Frame

VISIBLE = 0.03  # A change in f of this share of its largest value is worth a look.
GROWTH = 6  # A stride is never more than the steps so far, divided by this.


def stride(frame: Frame | None) -> int:
    """How many steps like this frame's add up to a change that can be seen."""
    if frame is None or frame.moment.before is None:
        return 1
    moment, most = frame.moment, frame.moment.state.t // GROWTH
    if most <= 1:
        return 1
    with np.errstate(all="ignore"):
        change = np.abs(moment.f - moment.learner.outputs(frame.moment.before)).max()
        wanted = VISIBLE * np.abs(moment.f).max() / change
    return int(np.clip(np.nan_to_num(wanted, nan=most), 1, most))
