import os

import numpy  # noqa: F401  Loaded first, so that its threads can be limited.
import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from playground.core.outcome import REFUTED
from playground.core.timeline import Timeline

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # There, offscreen Qt finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")
threadpool_limits(1)

# Seeded and quick. For a long search, pass --hypothesis-profile=long --timeout=0.
PATIENT = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("long", max_examples=3_000, **PATIENT)
settings.register_profile("quick", max_examples=60, derandomize=True, **PATIENT)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def refuted(monkeypatch):
    """Any test fails in which a learner's answer fails its check, unless it empties this list."""
    learners, checked = [], Timeline._checked

    def watched(timeline, stop):
        verdict = yield from checked(timeline, stop)
        if verdict is REFUTED:
            learners.append(timeline.learner)
        return verdict

    monkeypatch.setattr(Timeline, "_checked", watched)
    yield learners
    assert not learners, "A learner claimed an answer that its check refused"
