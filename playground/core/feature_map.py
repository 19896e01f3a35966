"""φ(x): powers and products of the features, which a model is given in their place.

A flat boundary among the terms is a curved one among the features. The learner does not know the
difference: to it, each term is one more column.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Floats
from playground.core.basis import Term, term_name, terms


@dataclass(frozen=True)
class FeatureMap:
    terms: tuple[Term, ...]
    factors: tuple[float, ...]  # Each term is multiplied by its own.

    @classmethod
    def of(cls, d: int, degree: int, factors: tuple[float, ...] | None) -> Self:
        """The terms up to this degree whose factor is not 0.

        Factors that were chosen for another number of features do not apply, and all are 1.
        """
        every = terms(d, degree)
        if factors is None or len(factors) != len(every) or not any(factors):
            factors = (1.0,) * len(every)
        used = [k for k, factor in enumerate(factors) if factor]
        return cls(tuple(every[k] for k in used), tuple(factors[k] for k in used))

    @property
    def degree(self) -> int:
        return len(self.terms[-1])

    def __call__(self, X: Floats) -> Floats:
        """(n, d) features to (n, p) terms."""
        table = np.empty((len(X), len(self.terms)), order="F")
        for k, (term, factor) in enumerate(zip(self.terms, self.factors, strict=True)):
            table[:, k] = factor * X[:, term].prod(axis=1)
        return table

    def names(self, features: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            ("" if factor == 1 else f"{factor:.4g}·") + term_name(term, features)
            for term, factor in zip(self.terms, self.factors, strict=True)
        )

    def on_terms(self, w: Floats) -> Floats | None:
        """Weights on the terms that give w·x. None if a feature that w needs is switched off."""
        if any(weight and (j,) not in self.terms for j, weight in enumerate(w)):
            return None
        plain = [w[term[0]] if len(term) == 1 else 0.0 for term in self.terms]
        weights: Floats = np.array(plain) / self.factors
        return weights
