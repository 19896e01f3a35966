"""What a point says when the mouse is on it."""

from playground.explain.numbers import number
from playground.explain.point_columns import field_name
from playground.i18n import tr
from playground.pictures.canvas.layers import Layers
from playground.pictures.canvas.plane import Plane
from playground.pictures.marks import Mark, Texts
from playground.pictures.view_state import ViewState


def hover_marks(view_state: ViewState, plane: Plane, layers: Layers | None) -> list[Mark]:
    """A card with the point's coordinates, f and state, over what the model adds."""
    document, data = view_state.document, view_state.document.data
    if view_state.hovered is None or not len(rows := data.rows_of([view_state.hovered])):
        return []
    row = int(rows[0])
    heading = [tr("Point {id}", id=view_state.hovered)]
    heading += (
        [tr("class {name}", name=data.classes[data.labels[row]])] if document.classifies else []
    )
    heading += [tr("test point")] if data.held_out[row] else []
    lines = [", ".join(heading)]
    for column in dict.fromkeys(document.axes):
        value = data.values[row, column]
        lines.append(f"{field_name(document, column)} = {number(value, 6)}")
    marks: list[Mark] = []
    if layers and layers.data is data and layers.frame.has_answer:
        marks = layers.hovering(row)
        if not view_state.overview and layers.moment.has_answer:
            lines.append(f"f(x) = {number(layers.moment.outputs[row])}")
        lines += layers.state_of(row)
    card = Texts(plane.xy[rows], ["\n".join(lines)], view_state.theme.ink, (16, -12), framed=True)
    return [*marks, card]
