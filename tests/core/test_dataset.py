from copy import deepcopy

import numpy as np
import pytest

from playground.core.dataset import Dataset

ROW = np.array([1])


def three():
    return Dataset.of([(0, 0), (1, 1), (2, 4)], [0, 1, 0])


def of_sizes(*counts):
    labels = np.repeat(np.arange(len(counts)), counts)
    return Dataset.of(np.zeros((len(labels), 2)), labels, classes="abcdefghij"[: len(counts)])


def test_each_edit_changes_what_it_names_and_leaves_the_original():
    data = three()
    before = deepcopy(data)
    assert data.moved(ROW, (7, 8)) == Dataset.of([(0, 0), (7, 8), (2, 4)], [0, 1, 0])
    assert data.relabelled(ROW, 0) == Dataset.of(data.values, [0, 0, 0])
    assert data.added([(5, 5), (6, 6)], 1) == Dataset.of(
        [*data.values, (5, 5), (6, 6)], [0, 1, 0, 1, 1]
    )
    assert data.without(ROW).values.tolist() == [[0, 0], [2, 4]]
    assert data.split(0.5, 0) != data
    assert data == before


def test_an_id_survives_the_deletion_of_others():
    data = three().without(ROW).added((9, 9), 1)
    assert data.ids.tolist() == [1, 3, 4]
    assert data.rows_of([4, 2, 3]).tolist() == [1, 2]


def test_the_first_point_gets_id_one():
    assert Dataset.of().added((1, 2), 0).ids.tolist() == [1]


def test_edits_keep_the_test_points_and_a_new_point_trains():
    data = of_sizes(10, 10).split(0.5, 0)
    edited = data.moved(ROW, (1, 1)).relabelled(ROW, 1).without(np.array([0])).added((3, 3), 0)
    assert edited.held_out.tolist() == [*data.held_out[1:], False]


@pytest.mark.parametrize("seed", range(20))
def test_a_split_holds_out_its_share_of_every_class(seed):
    rng = np.random.default_rng(seed)
    counts, share = rng.integers(10, 60, 2 + seed % 9), rng.uniform(0.05, 0.8)
    data = of_sizes(*counts).split(share, seed)
    assert data.held_out.sum() == round(share * len(data))
    held = np.bincount(data.labels[data.held_out], minlength=len(counts))
    assert (np.abs(held - share * counts) < 1).all()


def test_a_split_depends_on_its_share_and_seed_alone():
    data = of_sizes(30, 30)
    assert data.split(0.3, 1) == data.split(0.6, 2).split(0.3, 1) != data.split(0.3, 2)
    assert data.split(0.3, 1).split(0, 1) == data


def test_a_share_that_would_empty_a_class_leaves_it_one_training_point():
    data = of_sizes(1, 2, 0, 50).split(0.9, 0)
    assert np.bincount(data.labels[~data.held_out]).tolist() == [1, 1, 0, 5]


def test_no_points_split_into_no_points():
    assert Dataset.of().split(0.5, 0) == Dataset.of()
