"""The support vector machine's margins: hard and soft, and why a wide one is safer."""

import math
from dataclasses import replace

from lessons.writing import (
    CANVAS,
    PINS,
    STEP_MARKS,
    WORKING,
    answer,
    document_of,
    panes,
    result,
    say,
    show,
    slide,
)
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.order import Order
from playground.core.run import END
from playground.core.scene import HandLine, Pin
from playground.files.examples import first_scene
from playground.files.lessons import Lesson
from playground.models.svm import SVM
from playground.models.svm.picture import SvmOverlay
from playground.pictures.overlays import Overlay


def hard(document: Document) -> Document:
    return replace(document, model=SVM).with_settings(hard_margin=True)


TEN = first_scene().document
THREE = document_of("three-points")
FIVE = document_of("five-points")
OVERLAP = document_of("overlap")
EIGHT = Dataset.of(
    [(4, 1), (6, 3), (1.5, 3), (0, 1), (-2, 3), (1, -1), (4, -1), (0, 4)], [1, 1, 1, 0, 0, 0, 1, 0]
)
SOFT = Document.of(EIGHT, SVM).with_settings(C=0.5, method="exact")
AROUND_THREE = (-1.0, 6.0, -1.0, 5.0)
AROUND_FIVE = (-0.5, 4.5, 0.0, 4.0)
AROUND_OVERLAP = (-4.5, 4.5, -4.5, 4.5)

SLIDES = (
    slide(
        ("Many lines separate", "分离超平面不止一个"),
        show(
            hard(TEN),
            pins=tuple(Pin(TEN.with_settings(order=order), END) for order in Order),
            without=[*STEP_MARKS, Overlay.LEGEND],
        ),
        (
            "The perceptron found these lines, taking the points in different orders. None makes "
            "a mistake, yet each grazes a point.",
            "这几条直线是感知机按不同顺序学到的。它们都没有误分类，却都紧挨着某个点。",
        ),
        ("**Which line would you trust with new data?**", "**面对新数据，你信任哪条直线？**"),
        asks=answer(
            (
                "The **support vector machine** takes the middle of the widest empty street, here "
                "1.65 across.",
                "**支持向量机**取最宽的间隔带的中线，这里的宽度是 1.65。",
            ),
            solved=True,
        ),
        notes=(
            "Press L to let a student draw a line before the answer.",
            "揭晓之前，可以按 L 键让学生自己画一条。",
        ),
    ),
    slide(
        ("Two kinds of margin", "函数间隔与几何间隔"),
        show(
            hard(THREE),
            bounds=AROUND_THREE,
            line=HandLine((0.0, 3.0), (3.0, 0.0), math.sqrt(2)),
            without=[*STEP_MARKS, Overlay.LEGEND],
        ),
        (
            "A point's **functional margin** is y·f. Divided by ‖w‖ it is a distance, the "
            "**geometric margin**:",
            "点的**函数间隔**是 y·f。除以 ‖w‖ 才是距离，称为**几何间隔**：",
        ),
        r"\gamma = y f(x) / \|w\|",
        (
            "With w = (1, 1) and b = −3, the nearest point has 1 and 0.71.",
            "取 w = (1, 1)，b = −3，最近的点的两种间隔是 1 和 0.71。",
        ),
        ("**Try:** slide Scale, and watch both.", "**试一试：**缩放 w 和 b，观察这两种间隔。"),
        shows=panes(CANVAS, WORKING),
    ),
    slide(
        ("The width of the street", "间隔带的宽度"),
        result(hard(THREE), SvmOverlay.WIDTH, bounds=AROUND_THREE),
        (
            "Scaling w and b does not move the line. So choose the scale at which the nearest "
            "points have y·f = 1. The width is then",
            "缩放 w 和 b 不会移动直线。不妨选定尺度，使最近的点满足 y·f = 1。这时宽度为",
        ),
        r"2 / \|w\|",
        (
            "In this example from Li Hang's Statistical Learning Methods, w = (0.5, 0.5), so the "
            "width is 2.83.",
            "本例取自李航《统计学习方法》：w = (0.5, 0.5)，宽度为 2.83。",
        ),
        notes=("Example 7.1 in the book.", "即书中的例 7.1。"),
    ),
    slide(
        ("The primal problem", "原始问题"),
        result(hard(THREE), SvmOverlay.WIDTH, bounds=AROUND_THREE),
        (
            "A wide street means a short w. Find the shortest that keeps every point out of the "
            "street:",
            "间隔带越宽，w 越短。在所有点都不进入间隔带的前提下，求最短的 w：",
        ),
        r"\min_{w, b} \; \frac{1}{2} \|w\|^2",
        r"y_i (w \cdot x_i + b) \ge 1",
        (
            "This is convex, so it has no false minimum. Before any drag, the least cost is 0.25.",
            "这是凸二次规划，局部最优就是全局最优。拖动之前，最小值是 0.25。",
        ),
        ("**Try:** drag the classes closer.", "**试一试：**把两类拖近一些。"),
    ),
    slide(
        ("Support vectors", "支持向量"),
        show(FIVE, bounds=AROUND_FIVE, without=STEP_MARKS),
        (
            "The street widens until it presses on some points. Those that hold it are the "
            "**support vectors**.",
            "间隔带不断加宽，直到被某些点顶住。顶住它的点叫作**支持向量**。",
        ),
        (
            "This exercise is from the same book. **Which points will they be?**",
            "这是同一本书中的习题。**哪些点会成为支持向量？**",
        ),
        asks=answer(
            (
                "Points 1, 3 and 5, which are ringed. They give w = (−1, 2) and b = −2.",
                "带圆圈的点 1、3、5。由它们得到 w = (−1, 2)，b = −2。",
            ),
            solved=True,
        ),
        notes=(
            "Exercise 7.2 in Li Hang's Statistical Learning Methods.",
            "即李航《统计学习方法》的习题 7.2。",
        ),
    ),
    slide(
        ("The rest do not matter", "其余的点无关紧要"),
        result(hard(document_of("blobs"))),
        (
            "Of the 40 points that we start with, only 3 are support vectors. They alone decide "
            "the line.",
            "起初的 40 个点中只有 3 个是支持向量，直线完全由它们决定。",
        ),
        (
            "**Try:** drag a point that has no ring, or add one outside the street. Then drag one "
            "with a ring.",
            "**试一试：**拖动不带圆圈的点，或在间隔带外添加点；再拖动一个带圆圈的点。",
        ),
        shows=panes(CANVAS, adds_points=True),
    ),
    slide(
        ("Slack: the soft margin", "松弛变量与软间隔"),
        result(SOFT, SvmOverlay.SLACK, bounds=(-2.5, 6.5, -2.0, 5.0)),
        (
            "One odd point can ruin the street. So let each fall short of its margin by a "
            "**slack** ξ, at a price C:",
            "一个异常点就能毁掉间隔带。于是允许函数间隔差一个**松弛变量** ξ，"
            "代价由惩罚参数 C 决定：",
        ),
        r"\min \; \frac{1}{2} \|w\|^2 + C \sum_i \xi_i",
        r"\xi_i = \max(0, 1 - y_i f(x_i))",
        (
            "With C = 0.5, point 3 has y·f = −0.13, so its slack is 1.13. No other point has any.",
            "取 C = 0.5，点 3 的 y·f = −0.13，所以 ξ = 1.13。其余各点的 ξ 都为零。",
        ),
        shows=panes(CANVAS, controls=["C"]),
    ),
    slide(
        ("What C does", "C 的作用"),
        result(
            OVERLAP.with_settings(C=100.0),
            bounds=AROUND_OVERLAP,
            pins=tuple(Pin(OVERLAP.with_settings(C=C), END, solved=True) for C in (100.0, 0.01)),
        ),
        (
            "With C = 100, the margin from the line to each edge is 0.453, with 14 support "
            "vectors.",
            "取 C = 100，直线到两侧边界的间隔是 0.453，有 14 个支持向量。",
        ),
        (
            "**With C = 0.01, is it wider or narrower? Are there more of them, or fewer?**",
            "**改取 C = 0.01，间隔变宽还是变窄？支持向量变多还是变少？**",
        ),
        asks=answer(
            (
                "Slack is cheap, so it widens to 2.13, and takes in 52. No single point has much "
                "say.",
                "松弛的代价小了，间隔增大到 2.13，支持向量增至 52 个。单个点的影响很有限。",
            ),
            solved=True,
        ),
        shows=panes(PINS, CANVAS, held=[PINS]),
    ),
    slide(
        ("Structural risk", "结构风险最小化"),
        result(OVERLAP, SvmOverlay.SLACK, bounds=AROUND_OVERLAP),
        ("Divide the cost by C, and it has two parts:", "把目标函数除以 C，它分成两部分："),
        r"\sum_i \xi_i + \frac{1}{2C} \|w\|^2",
        (
            "The first, the **empirical risk**, measures misses on these points. The second "
            "charges for a model that could fit anything. Their sum is the **structural risk**.",
            "第一项是**经验风险**，衡量训练样本上的误差；第二项惩罚模型的复杂度。"
            "两者之和称为**结构风险**。",
        ),
        ("**Try:** slide C to trade one for the other.", "**试一试：**调节 C，在两者之间权衡。"),
        shows=panes(CANVAS, controls=["C"]),
        notes=(
            "Few labellings of the points can be separated by a wide street, so a wide one is "
            "unlikely to fit by luck. Vapnik's bound on the capacity grows with (R/γ)², as "
            "Novikoff's does.",
            "能被宽间隔带分开的标记方式很少，所以宽间隔不太可能是碰巧得到的。"
            "Vapnik 给出的容量上界与 Novikoff 上界一样，随 (R/γ)² 增大。",
        ),
    ),
    slide(
        ("Summary", "小结"),
        result(hard(TEN)),
        (
            "**The widest street** picks one line out of many. A wide street is a short w.",
            "**间隔最大化**从无数条直线中选出唯一的一条。间隔越宽，w 越短。",
        ),
        ("**Support vectors** alone hold it in place.", "这条直线只由**支持向量**决定。"),
        (
            "**Slack** lets points in, at the price C.",
            "**松弛变量**允许点进入间隔带，代价由 C 决定。",
        ),
        ("Next: how to find this line.", "下一课：怎样求出这条直线。"),
    ),
)

LESSON = Lesson(say(("SVM: margins", "支持向量机：间隔")), SLIDES)
