"""What to say about features of unlike scales."""

from playground.core.document import Document, UnlikeScales
from playground.core.frame import Moment
from playground.core.kernels import KernelKind
from playground.core.outcome import Status
from playground.explain.blocks import Advice, Block, Sentence
from playground.explain.numbers import number
from playground.i18n import tr

SLOW = 5_000  # Steps


def scaling_note(document: Document) -> list[str]:
    """Why the features are standardised, if nobody asked for that."""
    scales = document.preparation.standardize is None and document.standardizes
    if not scales or document.unlike_scales is None:
        return []
    text = tr(
        "{unlike} The kernel would see only the first, so the features are standardised.",
        unlike=_comparison(document.unlike_scales),
    )
    return [text]


def slow_run_blocks(moment: Moment, document: Document) -> list[Block]:
    """The cause of a long run, where it lies in the scales. An RBF kernel is not slowed by them."""
    slow = moment.status is Status.STEP_LIMIT or moment.state.t >= SLOW
    if not slow or document.standardizes or moment.learner.kernel.kind is KernelKind.RBF:
        return []
    if moment.status is Status.INSEPARABLE or document.unlike_scales is None:
        return []
    return [
        Sentence(
            tr("{unlike} That makes training slow.", unlike=_comparison(document.unlike_scales))
        ),
        Advice(
            tr("Tick Standardise, under Data, to put the features on one scale."),
            tr("Add --standardize to put the features on one scale."),
        ),
    ]


def _comparison(scales: UnlikeScales) -> str:
    return tr(
        "“{widest}” is spread {ratio} times as widely as “{narrowest}”.",
        widest=scales.widest,
        narrowest=scales.narrowest,
        ratio=number(scales.ratio, 2),
    )
