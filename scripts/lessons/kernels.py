"""Kernels: a flat boundary among more features, found without building them."""

from lessons.writing import (
    CANVAS,
    LINKED,
    PINS,
    STEP_MARKS,
    answer,
    document_of,
    panes,
    result,
    say,
    show,
    slide,
)
from playground.core.run import END
from playground.core.scene import Pin
from playground.files.lessons import Lesson
from playground.pictures.overlays import Overlay

CIRCLES = document_of("circles").with_settings(kernel="poly", degree=2)
XOR = document_of("xor-four")
MOONS = (
    document_of("moons", size=80, noise=0.75, seed=1)
    .with_settings(method="exact")
    .prepared(test_share=0.3)
)
AROUND_XOR = (-2.5, 2.5, -2.0, 2.0)
AROUND_MOONS = (-5.5, 5.5, -4.0, 4.0)

SLIDES = (
    slide(
        ("No line will do", "直线无能为力"),
        result(CIRCLES.with_settings(kernel="linear")),
        (
            "One class surrounds the other. The linear SVM gets 36 of these 100 points wrong.",
            "一类把另一类围在中间。线性支持向量机分错了 36 个点，总共才 100 个。",
        ),
        (
            "We want a curve, yet we would like to keep the margin, the dual and SMO.",
            "我们需要一条曲线，又不想放弃间隔、对偶问题和 SMO。",
        ),
        ("**What one number would tell these classes apart?**", "**用哪一个量就能区分这两类？**"),
        notes=(
            "Wait for “the distance from the centre”. Its square is a sum of squared features.",
            "等学生答出“到中心的距离”。它的平方正是各特征的平方和。",
        ),
    ),
    slide(
        ("Lift the points", "把点升到高维"),
        show(CIRCLES, END, solved=True, tab="lift", without=[*STEP_MARKS, Overlay.LEGEND]),
        (
            "Add squares and products as new features. The rings now lie at different heights, "
            "and a **flat** plane parts them.",
            "把平方项和乘积项作为新的特征。两个圆环升到了不同的高度，一个**平面**就能分开。",
        ),
        (
            "Seen from above, its cut is a curve, with 0 mistakes.",
            "从上往下看，截线是一条曲线，误分类点为 0 个。",
        ),
        ("**Try:** drag the picture to turn it.", "**试一试：**拖动图形，使它旋转。"),
        shows=panes(LINKED),
    ),
    slide(
        ("The kernel trick", "核技巧"),
        show(XOR, tab="gram"),
        (
            "The dual needs only inner products. A **kernel** gives those of the lifted points "
            "φ(x), without lifting them:",
            "对偶问题只用到内积。**核函数**不必算出升维后的点 φ(x)，就能给出它们的内积：",
        ),
        r"K(x, z) = \varphi(x) \cdot \varphi(z) = (x \cdot z + 1)^2",
        (
            "On the four corners of XOR, K is 9 for a point with itself, and 1 for any other pair.",
            "在异或问题的四个点上，点与自身的 K 是 9，与其他点的 K 是 1。",
        ),
        shows=panes(LINKED),
        notes=(
            "Multiply the square out on the board, to find φ's six features. Any K whose Gram "
            "matrices are all positive semidefinite is a kernel.",
            "在黑板上把平方展开，找出 φ 的六个分量。只要 Gram 矩阵总是半正定的，K 就是核函数。",
        ),
    ),
    slide(
        ("XOR, solved", "解决异或问题"),
        show(XOR, bounds=AROUND_XOR, without=STEP_MARKS),
        ("To predict, replace each inner product by K:", "预测时，把每个内积都换成 K："),
        r"f(x) = \sum_i \alpha_i y_i K(x_i, x) + b",
        (
            "This example is from Simon Haykin's Neural Networks and Learning Machines. **What "
            "shape is the boundary?**",
            "本例取自 Simon Haykin《神经网络与机器学习》。**分界是什么形状？**",
        ),
        asks=answer(
            (
                "The two axes. Every α is 0.125, and f = −x₁x₂.",
                "是两条坐标轴。每个 α 都是 0.125，f = −x₁x₂。",
            ),
            solved=True,
        ),
    ),
    slide(
        ("The RBF kernel", "高斯核"),
        result(MOONS, bounds=AROUND_MOONS),
        (
            "This kernel measures nearness. Each support vector raises a bump of its own class:",
            "高斯核（RBF 核）衡量两点有多近。每个支持向量在自己周围撑起一个小丘：",
        ),
        r"K(x, z) = e^{-\gamma \|x - z\|^2}",
        (
            "A larger γ makes narrower bumps. The hollow points are kept out of training, as a "
            "test.",
            "γ 越大，小丘越窄。空心点不参与训练，留作测试。",
        ),
        ("**Try:** slide γ both ways.", "**试一试：**把 γ 调大，再调小。"),
        shows=panes(CANVAS, controls=["gamma"]),
    ),
    slide(
        ("Too narrow", "过窄的核"),
        show(MOONS.with_settings(gamma=30.0), bounds=AROUND_MOONS, without=STEP_MARKS),
        (
            "With γ = 0.3, there is 1 mistake in training, and 1 among the 24 test points.",
            "取 γ = 0.3，训练集上错 1 个；测试集上错 1 个，共 24 个点。",
        ),
        ("**What happens to each at γ = 30?**", "**改取 γ = 30，这两个数会怎样？**"),
        asks=answer(
            (
                "Training has 0 mistakes, but the test has 7. Each point gets an island. The "
                "model has memorised them: it **overfits**.",
                "训练集上错 0 个，测试集上却错 7 个。每个点自成一座孤岛，模型只是记住了它们，"
                "这就是**过拟合**。",
            ),
            solved=True,
        ),
    ),
    slide(
        ("γ and C together", "同时调节 γ 和 C"),
        result(document_of("spirals").with_settings(method="exact")),
        (
            "γ sets how sharply the boundary **can** bend. C sets how hard it **tries** to get "
            "every point right.",
            "γ 决定分界**能**弯得多厉害，C 决定它有多**想**把每个点都分对。",
        ),
        (
            "Both steer the structural risk: fit against simplicity.",
            "两者都在调节结构风险：在拟合与简单之间权衡。",
        ),
        (
            "**Try:** how small can γ get before the spiral breaks? Does a larger C help?",
            "**试一试：**γ 小到多少，螺旋就分不开了？增大 C 有用吗？",
        ),
        shows=panes(CANVAS, controls=["gamma", "C"]),
    ),
    slide(
        ("More than two classes", "多分类"),
        show(document_of("iris"), without=[*STEP_MARKS, Overlay.ALONG]),
        (
            "Fisher's iris data has 150 flowers, with 4 measurements each. We train a linear SVM "
            "for each pair of species, and let them vote.",
            "Fisher 的鸢尾花数据有 150 个样本，各有 4 个特征。每两个品种训练一个线性支持向量机，"
            "再投票表决。",
        ),
        ("**Which species will be confused?**", "**哪两个品种会被混淆？**"),
        asks=answer(
            (
                "Only flower 84 is wrong: a versicolor, taken for a virginica. Always try the "
                "linear kernel first.",
                "只有第 84 个样本分错了：versicolor 被判成 virginica。总应先试线性核。",
            ),
            solved=True,
        ),
        notes=(
            "This is a training score. Press O, and hold out a test share under Data, to compare "
            "kernels fairly.",
            "这只是训练集上的成绩。按 O 键，在“数据”中留出测试集，才能公平地比较各种核。",
        ),
    ),
    slide(
        ("Summary", "小结"),
        result(
            MOONS,
            bounds=AROUND_MOONS,
            pins=tuple(Pin(MOONS.with_settings(gamma=gamma), END) for gamma in (0.3, 30.0)),
        ),
        (
            "**Lift** the points, and a flat boundary becomes a curve.",
            "把点**升维**，平的分界就成了曲线。",
        ),
        (
            "**A kernel** gives the lifted inner products, so nothing else changes.",
            "**核函数**直接给出升维后的内积，算法的其余部分不变。",
        ),
        (
            "**Too much freedom** overfits. Judge γ and C on points that were kept out.",
            "**模型太灵活**就会过拟合。要用没参与训练的点来评价 γ 和 C。",
        ),
        shows=panes(PINS),
    ),
)

LESSON = Lesson(say(("SVM: kernels", "支持向量机：核函数")), SLIDES)
