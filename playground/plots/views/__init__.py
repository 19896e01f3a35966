"""The linked views. Each follows the timeline, and lights the points that any other points at."""

from playground.files.scene import Tab
from playground.plots.views.bars import BarsView
from playground.plots.views.curve import CurveView
from playground.plots.views.dual import DualView
from playground.plots.views.gram import GramView
from playground.plots.views.lift import LiftView
from playground.plots.views.outputs import OutputsView
from playground.plots.views.panel import LinkedView
from playground.plots.views.points import PointsView
from playground.plots.views.scores import ScoresView
from playground.plots.views.weights import WeightsView

VIEWS: dict[Tab, type[LinkedView]] = {
    Tab.CURVE: CurveView,
    Tab.WEIGHTS: WeightsView,
    Tab.DUAL: DualView,
    Tab.GRAM: GramView,
    Tab.POINTS: PointsView,
    Tab.LIFT: LiftView,
    Tab.OUTPUTS: OutputsView,
    Tab.BARS: BarsView,
    Tab.SCORES: ScoresView,
}
WITH_CURVE = (Tab.CURVE, Tab.DUAL)
