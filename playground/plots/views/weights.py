"""Weight space: each place is a whole model, and training is a walk."""

from playground.core.document import Document
from playground.i18n import tr
from playground.plots.drawing.plot import Pointer
from playground.plots.sight import Sight
from playground.plots.views import half_planes, valley
from playground.plots.views.panel import PlotsView


class WeightsView(PlotsView):
    @staticmethod
    def title() -> str:
        return tr("Weights")

    @staticmethod
    def tip() -> str:
        return tr(
            "Training as a walk among all possible weights. For regression, a click sets the "
            "start. For the perceptron, each point is a line, shaded on its good side."
        )

    @staticmethod
    def applies(document: Document) -> bool:
        return valley.applies(document) or half_planes.applies(document)

    def paint_plots(self, sight: Sight) -> None:
        assert sight.frame is not None
        paint = half_planes.paint if sight.frame.document.classifies else valley.paint
        paint(self.plots[0], sight)

    def clicked(self, pointer: Pointer) -> None:
        sight = self.sight
        if (
            sight
            and sight.frame
            and all(map(valley.applies, (sight.document, sight.frame.document)))
        ):
            self.edited.emit(valley.started_at(sight, pointer.xy), tr("Set the start"))
        else:
            super().clicked(pointer)
