"""Would more data help? The errors of models that are trained on ever more of the points."""

import numpy as np

from playground.core.arrays import Ints
from playground.core.document import Document
from playground.core.experiment import Experiment
from playground.core.work import Work
from playground.experiments.study import on_rows, quickest
from playground.experiments.validation import Validation, deal_folds, fold_count

MOST_SIZES = 12


class Sizes(Validation):
    def __init__(self, document: Document, experiment: Experiment) -> None:
        folds = fold_count(document, experiment)
        points = int(np.count_nonzero(~document.data.held_out))
        most = points * (folds - 1) // folds
        least = min(max(len(document.trained_classes()), 2, most // 200), most)
        self.sizes: Ints = np.unique(np.geomspace(least, most, MOST_SIZES).round().astype(np.intp))
        # Few points give noisy errors, so they are dealt out several times.
        self.deals = int(np.clip(10_000 // (points * folds), 1, 10))
        super().__init__(document, experiment, self.deals * folds, len(self.sizes))

    def work(self) -> Work[None]:
        document, rng = quickest(self.document), np.random.default_rng(self.experiment.seed)
        for deal in range(self.deals):
            folds = deal_folds(self.strata, self.fold_count, rng)
            for fold in range(self.fold_count):
                kept, tested = rng.permutation(np.flatnonzero(folds != fold)), folds == fold
                queue = self.rows[kept[_evenly(self.strata[kept])]]
                for case, size in enumerate(self.sizes):
                    rows = np.append(np.sort(queue[:size]), self.rows[tested])
                    frame = yield from self.answer(on_rows(document, rows, len(rows) - size))
                    self.record(deal * self.fold_count + fold, case, frame)


def _evenly(labels: Ints) -> Ints:
    """An order that starts with a point of each class, and then keeps them in proportion."""
    progress = np.empty(len(labels))
    for label in np.unique(labels):
        own = labels == label
        progress[own] = np.linspace(0, 1, np.count_nonzero(own), endpoint=False)
    return np.argsort(progress, kind="stable")
