"""The linked views that a model has, in their order."""

from playground.core.document import Document
from playground.core.model import Model
from playground.core.scene import View
from playground.i18n import phrase
from playground.pictures.diagram import Tab
from playground.pictures.diagrams.bars import BarsDiagram
from playground.pictures.diagrams.curve import CurveDiagram
from playground.pictures.diagrams.gram import GramDiagram
from playground.pictures.diagrams.lift import LiftDiagram
from playground.pictures.diagrams.outputs import OutputsDiagram
from playground.pictures.experiments.diagram import ExperimentDiagram


class StepsTab(Tab):
    key, title = "steps", phrase("Steps")
    tip = phrase("The textbook's table: one row for each step so far. Click a row to go there.")

    @staticmethod
    def applies(document: Document) -> bool:
        return document.settings.takes_steps


class PointsTab(Tab):
    key, title = "points", phrase("Points")
    tip = phrase("Every point's numbers. Double-click to edit; type in the first row to add one.")


class ScoresTab(Tab):
    key, title = "scores", phrase("Scores")
    tip = phrase("How good the predictions are. Click a count to light its points.")


def tabs_of(model: Model) -> list[type[Tab]]:
    own = {diagram.key: diagram for diagram in model.diagrams}
    shared = GramDiagram, PointsTab, LiftDiagram, OutputsDiagram, BarsDiagram, ScoresTab
    tabs: list[type[Tab]] = [ExperimentDiagram, CurveDiagram, StepsTab, *own.values(), *shared]
    return list({tab.key: own.get(tab.key, tab) for tab in tabs}.values())


def offered_tabs(document: Document, view: View | None = None) -> dict[str, type[Tab]]:
    """An experiment has a tab only while the view holds one."""
    idle = None if view and view.experiment else ExperimentDiagram
    return {
        tab.key: tab for tab in tabs_of(document.model) if tab is not idle and tab.applies(document)
    }
