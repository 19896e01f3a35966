"""The perceptron among its relatives: only a mistake costs it anything."""

from playground.pictures.diagrams.loss import LossDiagram, MarginLoss


class PerceptronLossDiagram(LossDiagram):
    own = MarginLoss.PERCEPTRON
