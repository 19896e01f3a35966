"""The list of parts. Each names its function, so that a process loads only what it measures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.rows import Task

SIZES = (200, 2_000, 20_000)
MODELS = ("perceptron", "regression", "svm")
HARD_WORK = ("runs", "files", "exports", "experiments")
TABLES = ("blobs", "digits", "large_digits")


@dataclass(frozen=True)
class Part:
    function: str  # module:name
    about: str
    sizes: tuple[int, ...] = SIZES
    cases: tuple[str, ...] = ("",)
    needs_drag: bool = False
    timeout: int = 120  # Seconds for each process
    dense: bool = False  # Whether the screen is of double density


PARTS = {
    "drag": Part("drag:drag", "drag a point of a solved RBF SVM, against matplotlib and SVC"),
    "perceptron": Part("frames:perceptron", "drag, until its line is painted", needs_drag=True),
    "models": Part("frames:models", "drag with the other kernels and models", needs_drag=True),
    "sliders": Part("frames:sliders", "the C and gamma sliders", needs_drag=True),
    "tools": Part("frames:tools", "pan, zoom and brush", needs_drag=True),
    "steps": Part("frames:steps", "one step forwards and back", needs_drag=True),
    "glide": Part("glide:glide", "an animated step at double density", (2_000,), dense=True),
    "views": Part("frames:views", "what each linked view adds to a frame"),
    "sharp": Part(
        "sharp:views", "each linked view at double density", (200, 2_000), dense=True, timeout=300
    ),
    "items": Part("items:items", "our painter, against pyqtgraph's items", (200, 2_000)),
    "warm": Part("solvers:warm", "the exact SVM after a drag, against a LIBSVM refit"),
    "cold": Part("solvers:cold", "the exact SVM from cold, against LIBSVM", (200, 2_000)),
    "sweeps": Part("experiments:sweeps", "sweeps, against GridSearchCV", (), timeout=600),
    "repeats": Part("experiments:repeats", "a thousand repeats of a 10-point perceptron", ()),
    "practice": Part("teaching:practice", "a fresh problem, to its first question", ()),
    "homework": Part("teaching:homework", "playground homework, for a class", ()),
    "pauses": Part("pauses:pauses", "the event loop's longest pause", (20_000,), HARD_WORK),
    "seek": Part("scale:seek", "seeking in 100,000 steps, and its memory", (2_000,), MODELS),
    "memory": Part("scale:memory", "the memory of an RBF SVM", (20_000,)),
    "growth": Part("scale:growth", "loading, and how time and memory grow", (20_000, 100_000)),
    "start": Part("processes:start", "start to first picture, against bare pyqtgraph", ()),
    "train": Part("processes:train", "playground train on iris, against scikit-learn", ()),
    "tables": Part("wide:command", "playground train on many columns, against SVC", (), TABLES),
    "api": Part("wide:api", "playground.train and predict, against SVC", (), TABLES),
    "largest": Part("wide:largest", "playground train on 1,000 columns", (24_000,)),
    "wide": Part("wide_window:window", "the window on 1,000 columns", (24_000,), timeout=300),
    "idle": Part("pauses:idle", "a paused window's timers and CPU", (200,)),
}


def plan(
    names: Sequence[str], sizes: Sequence[int] | None, seed: int, *, quick: bool, profile: bool
) -> Iterator[Task]:
    wanted = {*names, *("drag" for name in names if PARTS[name].needs_drag)}
    for name, part in PARTS.items():
        if name in wanted:
            own = sorted(set(sizes or part.sizes)) if part.sizes else [0]
            for size in own:
                for case in part.cases:
                    yield Task(name, size, case, seed, quick, profile and name in names, own[0])
