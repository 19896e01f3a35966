from dataclasses import replace

import numpy as np
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from playground.explain.report import report, steps_report
from playground.explain.status import headline
from tests.helpers import blobs, frame, labelled, regression, three_points, xor


def words(text):
    return [line.split() for line in text.splitlines()]


def test_it_gives_the_stop_its_evidence_and_the_weights():
    end = frame(three_points("perceptron"))
    text = report(end)
    assert headline(end) in text
    assert "117" in text
    assert ["x1", "1"] in words(text)
    assert ["bias", "b", "−3"] in words(text)
    assert words(steps_report(end))[-1] == ["7", "3", "−2", "1", "1", "−3", "0", "0"]


def test_the_test_scores_are_scikit_learns():
    end = frame(labelled(*blobs(4, classes=3)).prepared(test_share=0.4))
    data = end.document.data
    truth, predicted = data.labels[data.held_out], end.predicted[data.held_out]
    lines = words(report(end).split("On the test rows")[1])
    measures = np.transpose(precision_recall_fscore_support(truth, predicted, average=None))
    for k, counts in enumerate(confusion_matrix(truth, predicted)):
        assert [f"c{k}", *map(str, counts)] in lines
        assert [f"c{k}", *(f"{m:.3f}" for m in measures[k, :3]), str(counts.sum())] in lines


def test_regression_gives_its_errors():
    lines = words(report(frame(regression([0, 0, 1, 1], [0, 4, 4, 8], method="exact"))))
    assert lines[-3:] == [["MSE", "4"], ["RMSE", "2"], ["R²", "0.5"]]


def test_no_answer_gives_no_weights_and_no_scores():
    text = report(frame(xor("svm", C=np.inf)))
    assert "Inseparable" in text
    assert "Weights" not in text
    assert "Accuracy" not in text


def test_chinese_names_line_up():
    document = three_points("perceptron")
    document = document.with_data(replace(document.data, columns=("含糖率", "abcdef")))
    assert "  含糖率   1\n  abcdef   1\n" in report(frame(document))
