"""A short Python script that holds the data and gets the same model without the playground."""

from playground.core.document import Document
from playground.core.outcome import Status
from playground.core.run import shortcut
from playground.core.work import Work
from playground.explain.names import summary
from playground.files.errors import FileError
from playground.i18n import tr

MOST_NUMBERS = 500_000


def script(document: Document) -> Work[str]:
    """The user's names and labels go in through `repr` alone, so they can only be strings."""
    data = document.data
    if document.model.stands_in_for:
        raise FileError(tr("Your own learner is a script already."))
    if document.model.script is None:
        raise FileError(tr("There is no script for this model."))
    if len(data) * (len(document.features) + 1) > MOST_NUMBERS:
        raise FileError(
            tr(
                "A script holds up to {limit:,} numbers. Export the data as CSV instead.",
                limit=MOST_NUMBERS,
            )
        )
    frame = yield from shortcut(document)
    if not all(moment.has_answer for moment in frame.moments):
        if frame.status is Status.UNRESOLVED and not frame.moment.learner.has_margins:
            raise FileError(tr("This run has no answer."))
        raise FileError(tr("No hard margin was found for a script to repeat. Use a soft margin."))
    code = document.model.script(frame)

    lines = [f"# {summary(document)}", "", "import sys", "", *code.imports, ""]
    lines.append("# " + tr("A console may lack some of the characters in the names."))
    lines.append('if hasattr(sys.stdout, "reconfigure"):')
    lines += ['    sys.stdout.reconfigure(errors="backslashreplace")', ""]
    lines.append(f"features = {list(document.feature_names)!r}")
    if document.classifies:
        lines.append(f"classes = {list(data.classes)!r}")
        lines.append("# " + tr("A row holds a point's features, then its place in `classes`."))
    else:
        lines.append(f"target = {document.target_name!r}")
        lines.append("# " + tr("A row holds a point's features, then its target."))

    part = frame.moment.part
    targets = data.labels if document.classifies else part.y
    for name, suffix, chosen in (
        ("training", "", ~data.held_out),
        ("test", "_test", data.held_out),
    ):
        if not chosen.any():
            continue
        lines.append(f"{name} = np.array([")
        for x, y in zip(part.X[chosen], targets[chosen], strict=True):
            lines.append(f"    {[*x.tolist(), y.item()]},")
            yield
        lines += ["])", f"X{suffix}, y{suffix} = {name}[:, :-1], {name}[:, -1]"]

    lines += [*_term_lines(document), "", code.body]
    score = tr("Accuracy") if document.classifies else "R^2"
    lines.append(f"print({tr('{score} in training:', score=score)!r}, {code.score}(X, y))")
    if data.held_out.any():
        label = tr("{score} on the test rows:", score=score)
        lines.append(f"print({label!r}, {code.score}(X_test, y_test))")
    return "\n".join([*lines, ""])


def _term_lines(document: Document) -> list[str]:
    phi = document.feature_map
    if phi is None:
        return []
    lines = ["", "", "def phi(X):", "    return np.column_stack(["]
    for term, factor in zip(phi.terms, phi.factors, strict=True):
        parts = [repr(factor)] * (factor != 1) + [f"X[:, {j}]" for j in term]
        lines.append(f"        {' * '.join(parts)},")
    test = ["X_test = phi(X_test)"] if document.data.held_out.any() else []
    return [*lines, "    ])", "", "", "X = phi(X)", *test]
