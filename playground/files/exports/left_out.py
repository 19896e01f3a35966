"""What a CSV file of the points cannot hold, so that whoever saves one can be told."""

from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.files.errors import FileError
from playground.files.tables import Choices, dataset_csv, load, read_table
from playground.i18n import tr, tr_count


def left_out_of_csv(document: Document) -> list[str]:
    """A sentence for each way in which the file would reopen differently, then the remedy."""
    data, notes = document.data, []
    if held_out := int(data.held_out.sum()):
        notes.append(
            tr_count(
                "A CSV file does not mark the {n} test row: it reopens as a training row.",
                "A CSV file does not mark the {n} test rows: they reopen as training rows.",
                held_out,
            )
        )
    if document.classifies and len(data.classes) == 2 and not _keeps_positive(data.classes):
        text = tr(
            "A CSV file does not record that “{name}” is the positive class.", name=data.classes[1]
        )
        notes.append(text)
    last = document.axes[1] == len(data.columns) - 1 and not data.labels.any()
    if not document.classifies and not last:
        name = document.target_name
        notes.append(tr("A CSV file does not record that “{name}” is the target.", name=name))
    return [*notes, tr("To keep everything, save a .playground document.")] if notes else []


def _keeps_positive(classes: tuple[str, ...]) -> bool:
    """Found by saving one point of each class and reading them back."""
    sample = Dataset.of([0.5, 0.25], [0, 1], columns=["x"], classes=classes)
    try:
        table = read_table(dataset_csv(sample, with_classes=True).decode("utf-8-sig"))
        return bool(load(table, Choices(target="y", regression=False)).data.labels[-1] == 1)
    except FileError:
        return False
