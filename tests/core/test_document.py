"""What a document decides: its features, its split and its hand-picked steps."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from playground.core.declarations import SettingError
from playground.core.document import Pick
from playground.models.perceptron import PERCEPTRON
from playground.models.regression import REGRESSION
from playground.models.svm import SVM
from tests.helpers import blobs, end, five_points, labelled, moments, picked, three_points


def used_ids(document):
    return [document.data.ids[moment.used_rows].tolist() for moment in moments(document)]


def picked_steps(document):
    return [moment.state.t for moment in moments(document) if moment.picked]


def test_the_features_are_all_columns_or_the_axes_and_never_the_target():
    document = replace(labelled(*blobs(0, 10, 4)), axes=(3, 1))
    fit = replace(document, model=REGRESSION)
    assert (document.features, fit.features, fit.target_name) == ((0, 1, 2, 3), (0, 2, 3), "x2")
    assert [d.prepared(all_features=False).features for d in (document, fit)] == [(3, 1), (3,)]


def test_only_a_new_share_or_seed_draws_the_test_points_anew():
    document = labelled(*blobs(0)).prepared(test_share=0.3)
    grown = document.with_data(document.data.added(np.zeros((20, 2)), 0))
    assert grown.prepared(standardize=True).data.held_out.sum() == 18
    assert grown.prepared(split_seed=1).data.held_out.sum() == 24


@pytest.mark.parametrize("change", [{"C": 0}, {"C": np.nan}, {"gamma": -1}, {"degree": 16}])
def test_a_setting_out_of_range_is_refused_by_name(change):
    with pytest.raises(SettingError, match=next(iter(change))):
        three_points("svm").with_settings(**change)


def test_a_pick_replaces_the_later_ones():
    document = picked(three_points("perceptron"), [1, 3, 3, 3, 2])
    again = document.with_pick(Pick(PERCEPTRON.key, (0, 1), 3, (1,)))
    assert [pick.ids for pick in again.picks] == [(1,), (3,), (1,)]


def test_picks_name_ids_so_they_survive_the_deletion_of_another_point():
    document = picked(five_points("perceptron"), [3, 5, 4])
    shorter = document.with_data(document.data.without(np.array([0])))
    assert used_ids(shorter)[:3] == [[3], [5], [4]]
    assert picked_steps(shorter) == [1, 2, 3]


@pytest.mark.parametrize("method", ["primal", "dual", "pocket"])
@pytest.mark.parametrize("fate", ["deleted", "held out", "no mistake"])
def test_picks_end_at_the_first_that_no_longer_applies(method, fate):
    document = picked(five_points("perceptron", method=method), [3, 5, 4, 1])
    data, fourth = document.data, np.array([3])
    edited = {
        "deleted": data.without(fourth),
        "held out": replace(data, held_out=data.ids == 4),
        "no mistake": data.moved(fourth, (2, -1)),
    }[fate]
    assert picked_steps(document) == [1, 2, 3, 4]
    assert picked_steps(document.with_data(edited)) == [1, 2]


def test_picks_belong_to_their_own_model():
    document = picked(five_points("perceptron"), [3, 5])
    assert picked_steps(replace(document, model=SVM)) == []


def test_picked_pairs_change_the_way_of_smo_but_not_its_answer():
    document = picked(five_points("svm", C=np.inf), [(2, 4), (3, 5)])
    assert used_ids(document)[:2] == [[2, 4], [3, 5]]
    assert end(document).alphas == approx([0.5, 0, 2, 0, 2.5], abs=1e-4)


@pytest.mark.parametrize("pair", [(1, 2), (4, 4), (1, 9), (1,)])
def test_a_pair_that_cannot_move_ends_the_picks(pair):
    plain = five_points("svm")
    document = picked(plain, [pair, (3, 5)])
    assert (picked_steps(document), used_ids(document)) == ([], used_ids(plain))
