"""Sweeps and errors against the number of points, beside scikit-learn and known answers."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import playground
from playground.cli import main
from playground.core.experiment import Experiment, ExperimentKind, Range
from playground.core.scene import Scene, View
from playground.core.work import finish
from playground.files.examples import example
from playground.files.experiments import begin, conduct


def study_of(document, kind, *over, **more):
    return finish(conduct(Scene(document, view=View(experiment=Experiment(kind, over, **more)))))


def command(capsys, line):
    status = main(["sweep", *line.split()])
    return status, *capsys.readouterr()


def scores(result, key="validation"):
    return [row[key] for row in result["results"]]


def test_leave_one_out_on_iris(capsys):
    line = "example:iris --model svm --kernel linear --over C=0.1,1,10 --folds all --json"
    status, out, _ = command(capsys, line)
    result = json.loads(out)
    assert status == 0 and list(result) == ["score", "folds", "results", "best"]
    assert np.multiply(scores(result), 150) == pytest.approx([145, 147, 146])
    assert (result["score"], result["best"]) == ("accuracy", {"C": 1})
    assert result["folds"] == list(range(1, 151))


def test_two_settings_score_as_in_scikit_learn_with_scaling_inside_each_fold():
    data = example("moons").scene(90, 0.8).document.data
    X, y, grid = data.values * [1, 50], data.labels, {"C": [0.1, 3, 100], "gamma": [0.2, 2]}
    ours = playground.sweep(X, y, model="svm", kernel="rbf", standardize=True, over=grid).to_dict()
    theirs = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(tol=1e-8)),
        {f"svc__{name}": values for name, values in grid.items()},
        cv=PredefinedSplit(ours["folds"]),
        return_train_score=True,
    ).fit(X, y)
    assert scores(ours) == pytest.approx(theirs.cv_results_["mean_test_score"])
    assert scores(ours, "training") == pytest.approx(theirs.cv_results_["mean_train_score"])
    assert {f"svc__{name}": value for name, value in ours["best"].items()} == theirs.best_params_


def test_automatic_gamma_comes_from_each_folds_own_training_rows():
    data = example("circles").scene(40, 0.9).document.data
    X, y = np.vstack([data.values, [(60, 60)]]), np.append(data.labels, 0)
    ours = playground.sweep(X, y, model="svm", kernel="rbf", over={"C": [1]})
    right = []
    for kept, tested in PredefinedSplit(ours.folds).split():
        svc = SVC(gamma=1 / X[kept].var(axis=0).sum(), tol=1e-8).fit(X[kept], y[kept])
        right.append(svc.score(X[tested], y[tested]))
    assert ours.results[0]["validation"] == pytest.approx(np.mean(right))


def test_folds_are_seeded_and_stratified():
    def folds(seed):
        return np.array(playground.sweep("example:iris", over={"C": [1]}, seed=seed).folds)

    labels = example("iris").scene().document.data.labels
    assert np.bincount(folds(1) + 5 * labels)[1:].tolist() == [10] * 15
    assert (folds(1) == folds(1)).all() and (folds(1) != folds(2)).any()


def test_test_rows_take_no_part():
    document = example("houses").scene(40).document.prepared(test_share=0.25)
    rows = np.flatnonzero(document.data.held_out)
    spoilt = document.with_data(document.data.moved(rows, 1e6))
    for asked in [(ExperimentKind.SWEEP, Range("ridge", (0.1, 10))), (ExperimentKind.SIZES,)]:
        first, second = study_of(document, *asked), study_of(spoilt, *asked)
        assert len(first.rows) == 30 and np.array_equal(first.errors, second.errors)


def test_a_penalty_has_the_weights_paths():
    document = example("houses").scene(40).document.prepared(standardize=False)
    sweep = study_of(document, ExperimentKind.SWEEP, Range("ridge", (1, 1000)))
    X, y = document.data.values[:, :4], document.data.values[:, 4]
    assert sweep.weights == pytest.approx(np.array([Ridge(a).fit(X, y).coef_ for a in (1, 1000)]))
    assert not study_of(document, ExperimentKind.SWEEP, Range("degree", (1, 2))).paths


def test_a_setting_of_the_steps_is_swept_by_steps_and_a_diverged_run_has_no_score():
    result = playground.sweep("example:line", over={"rate": [1e-4, 0.05, 50]}, max_steps=100)
    slow, good, diverged = scores(result.to_dict())
    assert slow > 2 * good and diverged is None and result.best == {"rate": 0.05}
    assert "5 of the runs ended as “Diverged”" in str(result)


def test_results_fill_in_as_it_goes():
    experiment = Experiment(ExperimentKind.SWEEP, (Range("C", (1, 2, 3)),))
    sweep = begin(Scene(example("overlap").scene().document, view=View(experiment=experiment)))
    work = sweep.work()
    while sweep.done < 2:
        next(work)
    assert np.isnan(sweep.errors[1]).tolist() == [False, False, True] and not sweep.finished


def test_with_more_points_both_errors_close_in_on_the_noise():
    sizes = study_of(example("line").scene(1_000, 0.4).document, ExperimentKind.SIZES)
    training, validation = sizes.errors
    assert sizes.sizes[-1] == 800 and training[0] < 0.3 and validation[0] > 0.45
    assert [training[-1], validation[-1]] == pytest.approx([0.36, 0.36], abs=0.04)


def test_even_the_fewest_points_hold_every_class():
    document = example("three-blobs").scene(30).document
    rare = replace(document, data=document.data.without(np.arange(0, 21, 3)))
    sizes = study_of(rare, ExperimentKind.SIZES, folds=2)
    assert sizes.sizes[0] == 3 and sizes.untrainable == 0 and np.isfinite(sizes.errors).all()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--over D=1,2", "“D” is no numeric setting"),
        ("--over kernel=1", "“kernel” is no numeric setting"),
        ("--over C=a,b", "“C” needs a list of numbers"),
        ("--over C", "“C” needs a list of numbers"),
        ("--over C=-1,1", "Cost C must be a number from"),
        ("--over C=nan", "Cost C must be a number from"),
        ("--over gamma=1,2", "“gamma” has no effect"),
        ("--over C=1 --over C=2", "once"),
        ("--over C=1 --folds 1", "--folds 1"),
        ("--over C=1 --folds 81", "81 folds need at least 81 training points, and there are 80"),
        ("", "--over"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(capsys, line, words):
    status, out, error = command(capsys, f"example:overlap {line}")
    assert (status, out) == (2, "") and words in error


def test_the_report_marks_the_best(capsys):
    status, out, error = command(capsys, "example:curve --over degree=1,3,12 --seed 2")
    (marked,) = [line.split() for line in out.splitlines() if line.endswith("best")]
    assert (status, error, marked[0]) == (0, "", "3") and "Best: degree 3" in out


@pytest.mark.filterwarnings("error")
def test_a_seed_redraws_a_generated_example():
    first, same, other = (playground.train("example:line", seed=s).bias for s in (3, 3, 4))
    assert first == same != other


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("circles", {"kernel": "linear"}),
        ("curve", {}),
        ("circles", {"model": "logistic", "ridge": 1}),
    ],
)
def test_the_degree_of_the_terms_can_be_swept_for_any_model(key, options):
    result = playground.sweep(f"example:{key}", over={"expand": [1, 3]}, folds=2, **options)
    assert result.best == {"expand": 3}


def test_the_lassos_paths_end_at_zero():
    sweep = study_of(
        example("line").scene().document, ExperimentKind.SWEEP, Range("lasso", (0, 1, 100))
    )
    free, shrunk, gone = sweep.weights[:, 0]
    assert free > shrunk > gone == 0
