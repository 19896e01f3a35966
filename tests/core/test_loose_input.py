"""What Python code may hand the core, and what must not come of it."""

import numpy as np
import pytest

from playground.core.declarations import SettingError
from playground.core.kernels import KernelKind
from playground.core.scene import Scene
from playground.core.work import Job
from playground.files.documents import decode, encode
from tests.helpers import picked, three_points


def test_settings_take_their_own_types():
    document = three_points("svm").with_settings(kernel="rbf", degree=np.float64(2), C=np.int64(3))
    settings = document.settings
    assert settings.kernel is KernelKind.RBF
    assert (type(settings.degree), type(settings.C)) == (int, float)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("degree", 2.5),
        ("C", None),
        ("C", "1"),
        ("C", True),
        ("C", np.nan),
        ("kernel", "cubic"),
        ("kernel", None),
        ("hard_margin", "no"),
        ("method", "pocket"),
    ],
)
def test_a_value_that_a_setting_cannot_take_is_refused_by_name(name, value):
    with pytest.raises(SettingError, match=name):
        three_points("svm").with_settings(**{name: value})


def test_a_job_that_failed_never_reports_success():
    job = Job(1 / 0 for _ in range(1))
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            job.advance()


def test_a_new_point_inherits_nothing_from_a_deleted_one():
    document = picked(three_points("perceptron"), [3])
    document = document.with_data(document.data.without(np.array([2])))
    reopened = decode(encode(Scene(document))).document
    assert reopened.data.added([(0, 0)], 0).ids.tolist() == [1, 2, 4]
    assert reopened.picks == ()
    assert document.data.without(np.arange(2)).added([(0, 0)], 0).ids.tolist() == [1]
