from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_classification
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from playground.core.dataset import MAX_ROWS
from playground.core.outcome import Status
from playground.files.documents import decode, encode, open_scene
from playground.files.errors import FileError
from playground.files.examples import example, examples, first_scene
from playground.files.tables import load, read_table
from playground.models.svm import SVM
from tests.helpers import configured, end, frame, moments

KEYS = [entry.key for entry in examples()]
GENERATED = [entry.key for entry in examples() if entry.size]
SAMPLES = Path(__file__).parents[2] / "assets" / "samples"


def document(key, *options):
    return example(key).scene(*options).document


def wrong_ids(document):
    return document.data.ids[frame(document).wrong].tolist()


def test_the_first_screen_separates_in_seven_steps_with_a_line_at_each():
    steps = moments(first_scene().document)
    assert len(steps) == 7
    assert steps[-1].status is Status.CONVERGED
    assert all(2 <= np.linalg.norm(step.weights.w) <= 6 for step in steps)


def test_an_unknown_key_gets_the_list():
    assert len(set(KEYS)) == len(KEYS)
    with pytest.raises(FileError, match=r"“blob”.*blobs, overlap.*anscombe-4.*diagonal"):
        example("blob")


@pytest.mark.parametrize("key", KEYS)
def test_each_example_trains_to_an_answer_and_can_be_saved(key):
    scene = example(key).scene()
    assert decode(encode(scene)) == scene
    result = frame(scene.document)
    assert result.status is (Status.INSEPARABLE if key == "twenty-features" else Status.CONVERGED)
    if scene.document.classifies:
        assert result.scores().accuracy > 0.85
    elif key != "outlier":
        assert result.scores().r2 > 0.66


@pytest.mark.parametrize("key", GENERATED)
def test_size_noise_and_seed_decide_generated_data(key):
    assert "We generated" in example(key).description
    assert document(key, 50, 0.5, 1) == document(key, 50, 0.5, 1)
    assert document(key, 50, 0.5, 1) != document(key, 50, 0.5, 2)
    assert document(key, 50, 0.5, 1) != document(key, 50, 1.0, 1)
    assert len(document(key, 2, 0).data) == 2
    values = document(key, MAX_ROWS).data.values
    assert len(values) == MAX_ROWS
    if key in ("houses", "melons"):
        assert document(key, MAX_ROWS, 1).data.values.min() >= 0
    else:
        assert np.abs(values).max() < 6


@pytest.mark.parametrize("options", [(1,), (MAX_ROWS + 1,), (9, 1.1), (9, np.nan), (9, 0, -1)])
def test_options_out_of_range_are_refused(options):
    with pytest.raises(FileError):
        document("moons", *options)


def test_the_blobs_are_separable_at_any_size_and_noise():
    data = document("blobs", MAX_ROWS, 1).data
    assert np.array_equal(data.values.sum(axis=1) > 3, data.labels == 1)


def test_the_diagonal_follows_its_rule_and_holds_out_a_fifth():
    data = document("diagonal").data
    assert np.array_equal(data.values.sum(axis=1) > 0, data.labels == 1)
    assert (len(data), data.held_out.sum()) == (100, 20)


def test_the_textbook_sets_give_the_printed_answers():
    three = document("three-points")
    assert [step.objective for step in moments(three)] == [7, 4, 1, 4, 5, 2, 0]
    assert end(replace(three, model=SVM)).alphas == pytest.approx([0.25, 0, 0.25])
    assert end(document("five-points")).alphas == pytest.approx([0.5, 0, 2, 0, 2.5])
    assert end(document("xor-four")).alphas == pytest.approx([1 / 8] * 4)


def test_anscombe_s_sets_differ_and_share_a_fit():
    sets = [document(f"anscombe-{number}") for number in range(1, 5)]
    assert [entry.data.values[0, 1] for entry in sets] == [8.04, 9.14, 7.46, 6.58]
    for result in map(frame, sets):
        fit = result.moment.weights
        assert (round(fit.w[0], 3), round(fit.b, 2), round(result.scores().r2, 2)) == (0.5, 3, 0.67)


def test_iris_has_fisher_s_values_and_the_known_mistakes():
    iris = document("iris")
    assert np.array_equal(iris.data.values, load_iris().data)
    assert np.array_equal(iris.data.labels, load_iris().target)
    assert wrong_ids(iris) == [84]
    bent = configured(iris, kernel="rbf", gamma=0.25, standardize=True)
    assert wrong_ids(bent) == [78, 84, 120, 134]


def test_twenty_features_has_the_known_rows_split_and_scores():
    twenty = document("twenty-features")
    X, y = make_classification(1000, 20, n_informative=2, n_redundant=10, random_state=42)
    train, test = train_test_split(np.arange(1000), test_size=0.3, random_state=42)
    assert np.allclose(twenty.data.values, X, rtol=0, atol=1e-6)
    assert np.array_equal(twenty.data.labels, y)
    assert np.flatnonzero(twenty.data.held_out).tolist() == sorted(test)

    Z = StandardScaler().fit(X[train]).transform(X)
    theirs = Perceptron(random_state=42).fit(Z[train], y[train]).score(Z[test], y[test])
    svm = configured(replace(twenty, model=SVM), method="exact")
    ours = [frame(entry).scores(test=True).accuracy for entry in (twenty, svm)]
    assert np.round([theirs, *ours], 2).tolist() == [0.79, 0.83, 0.84]


def test_the_samples_open_as_their_examples():
    assert open_scene(SAMPLES / "five-points.playground").document == document("five-points")
    for key in "melons", "houses":
        loaded = load(read_table(SAMPLES / f"{key}.csv")).data
        assert np.array_equal(loaded.values, document(key).data.values)
        assert np.array_equal(loaded.labels, document(key).data.labels)
