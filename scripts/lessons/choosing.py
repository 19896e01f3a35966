"""Choosing a model: test points, bias and variance, cross-validation and regularisation."""

from lessons.kernels import AROUND_MOONS, MOONS
from lessons.regression import AROUND_CURVE, CURVE
from lessons.writing import (
    CANVAS,
    LINKED,
    NUMBERS,
    PINS,
    answer,
    document_of,
    panes,
    result,
    say,
    slide,
)
from playground.core.experiment import Experiment, ExperimentKind, Range, Recipe
from playground.core.run import END
from playground.core.scene import Pin
from playground.files.lessons import Lesson

SIZE, NOISE = 12, 0.2
SINE = document_of("sine", size=SIZE, noise=NOISE)
AROUND_SINE = (-1.05, 1.05, -2.0, 2.0)
FRESH = Experiment(ExperimentKind.SAMPLES, recipe=Recipe("sine", SIZE, NOISE))
FORTY = document_of("curve", size=40, seed=3).prepared(test_share=0.25)
DEGREES = Experiment(ExperimentKind.SWEEP, (Range("degree", (1, 2, 3, 4, 5, 6, 7)),))
GRID = Experiment(
    ExperimentKind.SWEEP,
    (Range("gamma", (0.003, 0.03, 0.3, 3.0, 30.0)), Range("C", (0.1, 1.0, 10.0, 100.0))),
)
CUBIC = CURVE.with_settings(loss="mean")  # Its loss is then the mean squared error.
TWO_FITS = tuple(Pin(CUBIC.with_settings(degree=degree), END) for degree in (3, 10))

SLIDES = (
    slide(
        ("Which curve is best?", "哪条曲线最好？"),
        result(document_of("curve", size=24).with_settings(degree=1), bounds=AROUND_CURVE),
        (
            "**Try:** raise the degree, and watch the loss. It only ever falls, however wild the "
            "curve.",
            "**试一试：**提高次数，观察损失。不论曲线多么曲折，损失都只降不升。",
        ),
        (
            "A richer model always fits its own points at least as well. So the training loss "
            "cannot choose for us.",
            "模型越复杂，对训练样本的拟合就越好。所以不能靠训练损失来选择模型。",
        ),
        (
            "We need to know how it does on **new** points.",
            "我们要知道的，是它在**新**样本上的表现。",
        ),
        shows=panes(CANVAS, NUMBERS, controls=["degree"]),
    ),
    slide(
        ("Keep some points out", "留出测试集"),
        result(CUBIC, bounds=AROUND_CURVE, pins=TWO_FITS),
        (
            "Train on 14 points, and test on the 6 hollow ones. This cubic's mean squared error "
            "is 0.21 in training, and 0.33 on the test.",
            "用 14 个点训练，用 6 个空心点测试。这条三次曲线的均方误差，训练集上是 0.21，"
            "测试集上是 0.33。",
        ),
        ("**What are they at degree 10?**", "**次数提高到 10 呢？**"),
        asks=answer(
            (
                "0.006 in training, but 38 on the test. It has learned the noise: it **overfits**.",
                "训练误差是 0.006，测试误差却高达 38。它把噪声也学了进去，这就是**过拟合**。",
            )
        ),
        shows=panes(PINS, CANVAS, held=[PINS]),
    ),
    slide(
        ("Too stiff: bias", "太死板：偏差"),
        result(
            SINE.with_settings(degree=1), bounds=AROUND_SINE, tab="experiment", experiment=FRESH
        ),
        (
            "Draw 12 noisy points from a sine wave, and fit a line. Do that 200 times.",
            "从正弦曲线上取 12 个带噪声的点，拟合一条直线。这样重复 200 次。",
        ),
        (
            "The lines agree with each other, but even their average misses the truth. That miss "
            "is the **bias**.",
            "这些直线彼此接近，但连它们的平均也偏离真实曲线。这种偏离叫作**偏差**。",
        ),
        ("Its square is 0.197 here.", "这里偏差的平方是 0.197。"),
        shows=panes(LINKED),
    ),
    slide(
        ("Too supple: variance", "太灵活：方差"),
        result(
            SINE.with_settings(degree=5), bounds=AROUND_SINE, tab="experiment", experiment=FRESH
        ),
        (
            "At degree 5, each fit chases its own noise. Their spread is the **variance**.",
            "改用 5 次多项式，每条曲线都追着自己的噪声跑。它们的分散程度叫作**方差**。",
        ),
        (
            "On new points, the mean squared error is **bias² + variance + noise**.",
            "新样本上的均方误差等于**偏差² + 方差 + 噪声**。",
        ),
        ("**Try:** find the degree with the least sum.", "**试一试：**找出使总和最小的次数。"),
        shows=panes(LINKED, controls=["degree"]),
    ),
    slide(
        ("Cross-validation", "交叉验证"),
        result(
            FORTY.with_settings(degree=1), bounds=AROUND_CURVE, tab="experiment", experiment=DEGREES
        ),
        (
            "Deal the training points into 5 **folds**. Keep each out in turn, train on the rest, "
            "and average the errors.",
            "把训练样本分成 5 **折**。轮流留出一折，用其余各折训练，再把误差取平均。",
        ),
        (
            "**As the degree rises, what shape has this validation error?**",
            "**随着次数升高，验证误差会怎样变化？**",
        ),
        asks=answer(
            (
                "It is high at both ends. Degree 3 wins, with 0.321. Training error only falls.",
                "两头高，中间低。3 次最好，误差为 0.321。训练误差则只降不升。",
            ),
            solved=True,
        ),
        shows=panes(LINKED, CANVAS, held=[LINKED]),
        notes=(
            "The hollow test points take no part. Point at a degree to see its curve.",
            "空心的测试点不参与交叉验证。把鼠标移到某个次数上，就能看到对应的曲线。",
        ),
    ),
    slide(
        ("Regularisation", "正则化"),
        result(CURVE.with_settings(degree=10, ridge=1.0), bounds=AROUND_CURVE),
        (
            "Instead of dropping powers, charge for large weights. This is **ridge** regression:",
            "不降低次数，改为惩罚过大的权值，这就是**岭回归**：",
        ),
        r"\sum_i (f(x_i) - y_i)^2 + \lambda \|w\|^2",
        (
            "At degree 10, λ = 1 cuts the test error from 38 to 0.76. It trades variance for bias.",
            "次数仍为 10，取 λ = 1，测试误差就从 38 降到 0.76。这是用偏差换取更小的方差。",
        ),
        ("**Try:** slide the penalty.", "**试一试：**调节正则化系数。"),
        shows=panes(CANVAS, controls=["ridge"]),
    ),
    slide(
        ("Two settings at once", "网格搜索"),
        result(MOONS, bounds=AROUND_MOONS, tab="experiment", experiment=GRID),
        (
            "An RBF SVM has both γ and C. Cross-validate every pair: a **grid search**.",
            "高斯核支持向量机有 γ 和 C 两个超参数。对每种组合都做交叉验证，就是**网格搜索**。",
        ),
        (
            "These 20 pairs, with 5 folds, take 100 runs.",
            "这里有 20 种组合，各做 5 折，共训练 100 次。",
        ),
        (
            "Step by factors of ten, and prefer a broad good region to one lucky cell.",
            "取值按十倍递增。宁选一片都不错的区域，也别选碰巧最好的一格。",
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("Would more data help?", "增加样本有用吗？"),
        result(
            document_of("moons", size=100).with_settings(kernel="linear", method="exact"),
            tab="experiment",
            experiment=Experiment(ExperimentKind.SIZES),
        ),
        (
            "Train a linear SVM on ever more points from two crescents.",
            "在两个月牙形的类别上，用越来越多的样本训练线性支持向量机。",
        ),
        (
            "The two errors meet, and stay above zero. That is bias, and more data cannot cure "
            "it. A **gap** between them is variance, which data does cure.",
            "两种误差逐渐靠拢，却都降不到零。这是偏差，增加样本无济于事。"
            "两者之间的**差距**来自方差，增加样本才有用。",
        ),
        ("**Try:** the RBF kernel.", "**试一试：**改用高斯核。"),
        shows=panes(LINKED, controls=["kernel"]),
    ),
    slide(
        ("Summary", "小结"),
        result(FORTY, bounds=AROUND_CURVE),
        ("**Train** to fit the weights.", "**训练集**用来拟合权值。"),
        (
            "**Validate** to choose the degree, λ, γ or C, between bias and variance.",
            "**验证集**用来选择次数、λ、γ 或 C，在偏差与方差之间权衡。",
        ),
        (
            "**Test once**, at the very end. A test that helped to choose is no longer a test.",
            "**测试集**只在最后用一次。参与过选择的数据，就不能再算测试。",
        ),
        ("Our chosen cubic has a test error of 0.18.", "我们选出的三次曲线，测试误差为 0.18。"),
    ),
)

LESSON = Lesson(say(("Choosing a model", "模型选择")), SLIDES)
