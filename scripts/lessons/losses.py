"""One family of losses: the same linear f, and what each model charges for a point."""

from lessons.regression import HOUSES, OUTLIER
from lessons.writing import (
    CANVAS,
    LINKED,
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
from playground.core.run import END
from playground.core.scene import Pin
from playground.files.lessons import Lesson
from playground.models import MODELS

HINGE = document_of("overlap", size=30).with_settings(method="exact")
POCKET = HINGE.with_model(MODELS["perceptron"]).with_settings(method="pocket", max_steps=100)
LOGISTIC = HINGE.with_model(MODELS["logistic"])
SQUARES = HINGE.with_model(MODELS["least-squares"])
NEAR = [(-3, 1), (-1, -1), (-1, 2), (-3, -2), (1, 1), (1, -2), (3, 2), (3, -1)]
FAR = [(14, 0), (15, 2), (16, -2)]
STRETCHED = Document.of(Dataset.of(NEAR + FAR, [0] * 4 + [1] * 7), MODELS["least-squares"])
TUBE = OUTLIER.with_model(MODELS["svr"]).with_settings(method="exact", epsilon=0.5)
AROUND_OVERLAP = (-4.0, 4.0, -4.0, 4.0)

SLIDES = (
    slide(
        ("Same points, other lines", "同样的点，不同的直线"),
        result(HINGE, bounds=AROUND_OVERLAP, pins=(Pin(POCKET, END), Pin(HINGE, END))),
        (
            "The perceptron and the SVM learn the same kind of function:",
            "感知机和支持向量机学的是同一种函数：",
        ),
        r"f(x) = w \cdot x + b",
        (
            "So do logistic regression and least squares. Why do their lines differ?",
            "逻辑回归和最小二乘法也是。为什么它们得到的直线不同？",
        ),
        (
            "They differ in what a point **costs** them: the loss.",
            "区别在于每个点的**代价**，也就是损失函数。",
        ),
        shows=panes(PINS),
    ),
    slide(
        ("The perceptron's loss", "感知机损失"),
        result(POCKET, tab="loss"),
        (
            "Place each point by its margin, m = y·f. We would like to count mistakes: the grey "
            "step. But a step has no slope to follow.",
            "按函数间隔 m = y·f 摆放各点。我们本想数误分类点的个数，即灰色的阶梯，"
            "可阶梯没有梯度可用。",
        ),
        ("The perceptron uses a ramp instead:", "感知机改用一道斜坡："),
        r"\max(0, -m)",
        ("A point that is barely right costs nothing.", "勉强分对的点，代价也是零。"),
        shows=panes(LINKED),
    ),
    slide(
        ("The hinge loss", "合页损失"),
        result(HINGE, tab="loss"),
        (
            "Shift the ramp right, and being barely right has a cost. This is the SVM's slack:",
            "把斜坡右移，勉强分对的点也要付出代价。这正是支持向量机的松弛变量：",
        ),
        r"\max(0, 1 - m)",
        (
            "Points on the flat part have no say. Of these 30, only 7 are support vectors.",
            "平坦部分上的点不起作用。这 30 个点中，只有 7 个是支持向量。",
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("The log loss", "对数损失"),
        result(LOGISTIC, tab="loss"),
        (
            "Round off the corner, and you have **logistic regression**:",
            "把拐角磨圆，就得到**逻辑回归**：",
        ),
        r"\ln(1 + e^{-m})",
        (
            "It never reaches zero, so every point has some say. On the boundary, a point costs "
            "0.693.",
            "它永远到不了零，所以每个点都起作用。恰在分界上的点，代价是 0.693。",
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("From f to a probability", "从 f 到概率"),
        result(LOGISTIC, bounds=AROUND_OVERLAP, probe=(1.0, 0.0)),
        (
            "The log loss is minus the log of the chance given to the true class, where",
            "对数损失就是真实类别的概率的负对数，其中",
        ),
        r"P(y = +1) = \frac{1}{1 + e^{-f}}",
        (
            "So this model also says how sure it is. At (1, 0) it gives 76%.",
            "所以这个模型还能说出它有多大把握。在 (1, 0) 处，概率是 76%。",
        ),
        ("**Try:** drag that point across the line.", "**试一试：**把这个点拖过直线。"),
        shows=panes(CANVAS, WORKING),
    ),
    slide(
        ("The squared loss", "平方损失"),
        result(SQUARES, tab="loss"),
        (
            "Why not treat the classes as numbers, and use least squares? The loss is then",
            "何不把类别当作数值，直接用最小二乘法？这时损失为",
        ),
        r"\frac{1}{2} (1 - m)^2",
        (
            "Follow the parabola to the right. It rises again: a point can be **too right**.",
            "顺着抛物线往右看，它又升了上去：分得**太对**也要受罚。",
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("Too right", "分得太对"),
        show(STRETCHED, without=STEP_MARKS),
        (
            "A line separates these classes with ease. Three points lie far out, on their own "
            "side.",
            "这两类很容易用直线分开。有三个点离得很远，但都在自己那一侧。",
        ),
        ("**Where does least squares put the line?**", "**最小二乘法会把直线放在哪里？**"),
        asks=answer(
            (
                "The far points drag it over, and it makes 1 mistake. The SVM ignores them, and "
                "makes 0.",
                "远处的点把直线拽了过去，分错了 1 个点。支持向量机不理会它们，分错 0 个。",
            )
        ),
    ),
    slide(
        ("Regression has a choice too", "回归也可以换损失"),
        show(TUBE, pins=(Pin(OUTLIER, END),), bounds=(-5.0, 5.0, -5.0, 4.0), without=STEP_MARKS),
        (
            "One outlier pulls the least-squares slope from 0.63 down to 0.27. **Support vector "
            "regression** charges a ramp, outside a tube:",
            "一个离群点把最小二乘的斜率从 0.63 拉到了 0.27。"
            "**支持向量回归**只对间隔带之外的部分按斜坡计损失：",
        ),
        r"\max(0, |f - y| - \varepsilon)",
        ("**Will the outlier pull as hard?**", "**离群点的影响还会这么大吗？**"),
        asks=answer(
            (
                "No: the slope is 0.55. A ramp pulls no harder from far away.",
                "不会，斜率是 0.55。斜坡的拉力不随距离增大。",
            ),
            solved=True,
        ),
    ),
    slide(
        ("The other half: the penalty", "另一半：正则化项"),
        result(
            HOUSES.with_settings(method="coordinate", lasso=30.0).prepared(standardize=True),
            tab="bars",
        ),
        (
            "Add a charge for the weights. Ridge charges their squares, and shrinks them. The "
            "**lasso** charges their sizes:",
            "再给权值加上代价。岭回归惩罚平方，使权值缩小；**Lasso** 惩罚绝对值：",
        ),
        r"A \sum_j |w_j|",
        (
            "Its corner holds weights at exactly zero. With A = 30, that is 3 of these 4.",
            "绝对值的尖角会把权值压成零。取 A = 30，有 3 个权值为零，总共 4 个。",
        ),
        shows=panes(LINKED, controls=["lasso"]),
    ),
    slide(
        ("Summary", "小结"),
        result(HINGE, tab="loss"),
        (
            "Each model minimises **a loss plus a penalty**.",
            "每个模型最小化的都是**损失加正则化项**。",
        ),
        (
            "**Flat parts** let points drop out: support vectors.",
            "损失有**平坦部分**，就只有支持向量起作用。",
        ),
        ("**The log loss** gives probabilities.", "**对数损失**能给出概率。"),
        (
            "**Squares** have a closed form, but far points rule them.",
            "**平方损失**有闭式解，但容易被远处的点左右。",
        ),
        shows=panes(LINKED),
    ),
)

LESSON = Lesson(say(("One family of losses", "损失函数家族")), SLIDES)
