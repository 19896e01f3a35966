"""Regression: from a line fitted by hand to descent, overfitting and several features."""

from lessons.writing import (
    CANVAS,
    LINKED,
    NUMBERS,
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
from playground.models.regression import REGRESSION
from playground.pictures.overlays import Overlay

FIVE = Document.of(
    Dataset.of([(1, 2), (2, 4), (3, 5), (4, 4), (5, 5)], columns=("x", "y")), REGRESSION
)
GUESS = FIVE.with_settings(start=(1.0, 1.0))
EXACT = FIVE.with_settings(method="exact")
SLOW = FIVE.with_settings(rate=0.05)
OUTLIER = document_of("outlier").with_settings(method="exact")
CLEAN = OUTLIER.with_data(OUTLIER.data.without(OUTLIER.data.rows_of([12])))
ANSCOMBE = [document_of(f"anscombe-{number}") for number in range(1, 5)]
CURVE = document_of("curve", size=20, seed=2).prepared(test_share=0.3)
HOUSES = document_of("houses")
AROUND_FIVE = (-0.5, 7.0, -0.5, 7.5)
AROUND_CURVE = (-4.5, 4.5, -5.0, 5.0)
BARE = (*STEP_MARKS, Overlay.RESIDUALS)

SLIDES = (
    slide(
        ("Predicting a number", "预测一个数值"),
        show(GUESS, bounds=AROUND_FIVE, probe=(6.0, 7.0), without=BARE),
        (
            "Five students studied for x hours, and scored y. What will the next one score? "
            "**Regression** answers with a number:",
            "五位同学各复习了 x 小时，得了 y 分。下一位会得几分？**回归**输出的是一个数值：",
        ),
        r"f(x) = w x + b",
        (
            "We guess w = 1 and b = 1, so at x = 6 we predict 7. Is that a good line? We need a "
            "way to say.",
            "先猜 w = 1，b = 1，于是 x = 6 处的预测值是 7。这条直线好不好？我们需要一个标准。",
        ),
    ),
    slide(
        ("Residuals are vertical", "残差是竖直的"),
        show(GUESS, bounds=AROUND_FIVE, without=STEP_MARKS),
        ("A **residual** is the prediction minus the true value:", "**残差**是预测值减去真实值："),
        r"r = f(x) - y",
        (
            "It runs straight up or down, because x is given and only y is guessed. They start as "
            "0, −1, −1, 1 and 1.",
            "它沿竖直方向，因为 x 是已知的，要预测的只有 y。起初依次是 0、−1、−1、1、1。",
        ),
        ("**Try:** drag a point sideways.", "**试一试：**水平拖动一个点。"),
        notes=(
            "Statistics books often take y − f. The square is the same; only the gradient's "
            "formula changes sign.",
            "统计学教材常取 y − f。两者的平方相同，只是梯度公式差一个符号。",
        ),
    ),
    slide(
        ("The squared loss", "平方损失"),
        show(GUESS, 0, Overlay.SQUARES, bounds=AROUND_FIVE, without=STEP_MARKS),
        (
            "Misses above and below must not cancel, so we square them:",
            "为了不让正负残差相互抵消，我们取平方：",
        ),
        r"L = \frac{1}{2n} \sum_i (f(x_i) - y_i)^2",
        (
            "Before any drag, the squares add up to 4 and n = 5, so L = 0.4.",
            "拖动之前，平方和是 4，n = 5，所以 L = 0.4。",
        ),
        (
            "**Try:** double a residual, and watch its square.",
            "**试一试：**把一个残差拖到两倍，看它的正方形。",
        ),
        shows=panes(CANVAS, NUMBERS),
        notes=(
            "Books differ on the factor in front. It changes the number, but not the best line.",
            "各教材前面的系数不尽相同。它只改变损失的数值，不改变最优直线。",
        ),
    ),
    slide(
        ("The best line", "最优直线"),
        show(GUESS, 0, Overlay.SQUARES, bounds=AROUND_FIVE, without=STEP_MARKS),
        (
            "Our guess has a loss of 0.4. Picture the line that makes these squares as small as "
            "possible.",
            "我们猜的直线损失为 0.4。想象一条使这些正方形总面积最小的直线。",
        ),
        (
            "**Is it steeper or flatter? Does it pass through a point?**",
            "**它更陡还是更平？会经过某个点吗？**",
        ),
        asks=answer(
            (
                "Flatter: w = 0.6 and b = 2.2, with a loss of 0.24. It touches none. This is "
                "**least squares**.",
                "更平：w = 0.6，b = 2.2，损失为 0.24。它不经过任何一个点。这就是**最小二乘法**。",
            ),
            solved=True,
        ),
        shows=panes(CANVAS, NUMBERS),
        notes=(
            "To let a student try first, press L and drag a line on the canvas.",
            "想让学生先试，可以按 L 键，在画布上拖出一条直线。",
        ),
    ),
    slide(
        ("The closed form", "闭式解"),
        show(EXACT, END, bounds=AROUND_FIVE, without=STEP_MARKS),
        ("Set both derivatives of L to zero:", "令 L 的两个偏导数为零："),
        r"w = \frac{\sum (x_i - \bar{x})(y_i - \bar{y})}{\sum (x_i - \bar{x})^2}",
        r"b = \bar{y} - w \bar{x}",
        (
            "At first w = 6 / 10. The line passes through the **centroid**, (3, 4).",
            "起初 w = 6 / 10。直线一定经过样本的**重心** (3, 4)。",
        ),
        (
            "**Try:** add a point there. Does the line move?",
            "**试一试：**在重心处添加一个点，直线会动吗？",
        ),
        shows=panes(CANVAS, NUMBERS, adds_points=True),
    ),
    slide(
        ("Gradient descent", "梯度下降"),
        show(SLOW, bounds=AROUND_FIVE, without=[Overlay.ARROW]),
        (
            "Most models have no closed form. So walk downhill, using the residuals r:",
            "大多数模型没有闭式解，只能借助残差 r 一步步往下坡走：",
        ),
        r"w \leftarrow w - \frac{\eta}{n} \sum r_i x_i",
        r"b \leftarrow b - \frac{\eta}{n} \sum r_i",
        (
            "**From zero, with η = 0.05, where does one step lead?**",
            "**初值取零，η = 0.05，一步之后 w 和 b 是多少？**",
        ),
        asks=answer(
            (
                "The sums are −66 and −20, so w = 0.66 and b = 0.2. The loss falls from 8.6 to "
                "1.9.",
                "两个和式是 −66 和 −20，所以 w = 0.66，b = 0.2。损失从 8.6 降到 1.9。",
            ),
            step=1,
        ),
        shows=panes(CANVAS, NUMBERS),
    ),
    slide(
        ("Your turn", "轮到你了"),
        show(FIVE.with_settings(rate=0.1, start=(1.0, 1.0)), bounds=AROUND_FIVE, practice=True),
        (
            "Start from our first guess, w = 1 and b = 1, with η = 0.1.",
            "以最初猜的 w = 1，b = 1 为初值，取 η = 0.1。",
        ),
        ("**Work out the gradient, and take one step.**", "**算出梯度，再走一步。**"),
        shows=panes(CANVAS, WORKING),
    ),
    slide(
        ("Descent on the contours", "等高线上的下降路径"),
        show(SLOW, 5, bounds=AROUND_FIVE, tab="weights", without=[*STEP_MARKS, Overlay.LEGEND]),
        (
            "On the right, each place is a whole line. Each ring joins lines of equal loss.",
            "右图中，每个位置代表一条直线，同一条等高线上损失相等。",
        ),
        (
            "By step 5, descent has dropped into a long valley. It creeps along the floor until "
            "step 1,592.",
            "到第 5 步，它已落入狭长的山谷，之后沿谷底缓慢前行，直到第 1,592 步。",
        ),
        ("**Try:** press Play.", "**试一试：**按播放键。"),
        shows=panes(LINKED, CANVAS),
    ),
    slide(
        ("A bigger step", "加大步长"),
        show(FIVE.with_settings(rate=0.2), tab="weights"),
        (
            "That was slow. Raise the rate from 0.05 to 0.2.",
            "刚才太慢了。把学习率从 0.05 提高到 0.2。",
        ),
        ("**What is the loss after 5 steps?**", "**5 步之后，损失是多少？**"),
        asks=answer(
            (
                "It has **grown** from 8.6 to 182. Each step jumps over the valley, and lands "
                "higher up.",
                "损失从 8.6 **增大**到了 182。每一步都越过山谷，落到更高处。",
            ),
            (
                "Here the rate must stay below 0.169. **Try** it.",
                "这里的学习率必须小于 0.169。**试一试**。",
            ),
            step=5,
        ),
        shows=panes(LINKED, controls=["rate"]),
        notes=(
            "The limit is 2/λ, where λ is the loss's steepest curvature.",
            "上限是 2/λ，其中 λ 是损失函数的最大曲率。",
        ),
    ),
    slide(
        ("Standardising", "标准化"),
        show(FIVE.with_settings(rate=1.0).prepared(standardize=True), tab="weights"),
        (
            "Subtract the mean of x, and divide by its standard deviation. The valley becomes a "
            "round bowl.",
            "把 x 减去均值，再除以标准差，狭长的山谷就变成了圆碗。",
        ),
        r"z = (x - \bar{x}) / \sigma",
        ("**With η = 1, how many steps now?**", "**取 η = 1，现在需要多少步？**"),
        asks=answer(
            (
                "Just 1: on a circle, downhill points at the centre. In the data's units, the "
                "line is still w = 0.6, b = 2.2.",
                "只要 1 步：圆上的负梯度正对圆心。换回原来的单位，仍是 w = 0.6，b = 2.2。",
            )
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("An outlier", "离群点"),
        show(
            OUTLIER.with_settings(method="gradient", start=(0.634, 0.535)),
            bounds=(-5.0, 5.0, -5.0, 4.0),
            pins=(Pin(CLEAN, END),),
            without=STEP_MARKS,
        ),
        (
            "This line fits the first 11 points, with a slope of 0.63. Point 12 was written down "
            "wrongly.",
            "图中的直线拟合了前 11 个点，斜率为 0.63。点 12 记录有误。",
        ),
        ("**What if the line must fit it too?**", "**把它也算进去，直线会怎样？**"),
        asks=answer(
            (
                "The slope drops to 0.27. Squared, one large miss outweighs many small ones.",
                "斜率降到 0.27。平方之后，一个大残差压过了许多小残差。",
            ),
            (
                "**Try:** drag it under the middle of the others.",
                "**试一试：**把它拖到其余各点的正下方。",
            ),
            solved=True,
        ),
    ),
    slide(
        ("Anscombe's quartet", "安斯库姆四重奏"),
        result(
            ANSCOMBE[0],
            bounds=(2.0, 20.0, 2.0, 14.0),
            pins=tuple(Pin(one, END) for one in ANSCOMBE),
        ),
        (
            "R² is the share of the variance of y that a fit explains.",
            "决定系数 R² 是 y 的方差中被模型解释的比例。",
        ),
        (
            "F. J. Anscombe made these four sets. Each has w = 0.50, b = 3.00 and R² = 0.67. Only "
            "the first suits its line.",
            "统计学家安斯库姆构造了这四组数据。每组都是 w = 0.50，b = 3.00，R² = 0.67，"
            "却只有第一组适合这条直线。",
        ),
        ("**Always look at the points.**", "**不能只看指标，一定要看图。**"),
        shows=panes(PINS),
    ),
    slide(
        ("Bending the line", "多项式回归"),
        result(CURVE, bounds=AROUND_CURVE),
        (
            "Treat powers of x as features. The curve bends, yet is still linear in its weights.",
            "把 x 的各次幂当作特征。曲线可以弯曲，但对权值仍是线性的。",
        ),
        r"f(x) = w_1 x + w_2 x^2 + w_3 x^3 + b",
        (
            "A straight line has a loss of 0.593. Degree 3 has 0.106.",
            "直线的损失是 0.593，3 次多项式的损失是 0.106。",
        ),
        (
            "**Try:** raise the degree. A lower loss, but a better curve?",
            "**试一试：**提高次数。损失更小了，曲线更好了吗？",
        ),
        shows=panes(CANVAS, NUMBERS, controls=["degree"]),
        notes=(
            "The hollow points are held out of training. The lesson on choosing a model starts "
            "from here.",
            "空心点不参与训练。“模型选择”一课就从这里讲起。",
        ),
    ),
    slide(
        ("Several features", "多元线性回归"),
        result(HOUSES),
        (
            "These 120 generated house prices depend on area, rooms, age and distance. Each "
            "feature gets a weight:",
            "这 120 条生成的房价数据取决于面积、房间数、房龄和距离。每个特征各有一个权值：",
        ),
        r"f(x) = w \cdot x + b",
        (
            "No plane holds them all, so plot the true price against the predicted one. R² = 0.97.",
            "一个平面画不下这么多特征，所以改为比较真实值与预测值。R² = 0.97。",
        ),
    ),
    slide(
        ("Is a large weight important?", "权值大就重要吗？"),
        result(HOUSES, tab="bars"),
        (
            "The weights are 1.48 for area, 10.3 for rooms, −2.09 for age and −6.25 for distance.",
            "各权值是：面积 1.48，房间数 10.3，房龄 −2.09，距离 −6.25。",
        ),
        ("**Which feature matters most?**", "**哪个特征最重要？**"),
        asks=answer(
            (
                "Area. A weight is a price per unit, and units differ. Per standard deviation, "
                "the weights are 59.4, 13.5, −25.3 and −24.6.",
                "是面积。权值是每单位特征对应的房价，而各特征的单位不同。按每个标准差计，"
                "依次是 59.4、13.5、−25.3、−24.6。",
            ),
            solved=True,
        ),
        shows=panes(LINKED, CANVAS, held=[LINKED]),
        notes=(
            "Area and rooms rise together, and share the credit. No weight proves a cause.",
            "面积和房间数高度相关，会分摊彼此的作用。权值也不能证明因果关系。",
        ),
    ),
    slide(
        ("Summary", "小结"),
        result(EXACT, Overlay.SQUARES, bounds=AROUND_FIVE),
        (
            "**Least squares** makes the squared residuals as small as possible.",
            "**最小二乘法**使残差的平方和最小。",
        ),
        (
            "**A formula** gives the answer at once. **Descent** gets there too, if the rate is "
            "low enough.",
            "**闭式解**一步到位；只要学习率足够小，**梯度下降**也能到达。",
        ),
        (
            "**Standardise** for speed, and **look** at the points before you trust a score.",
            "**标准化**能加快收敛；相信指标之前，先**看图**。",
        ),
        shows=panes(CANVAS, adds_points=True),
    ),
)

LESSON = Lesson(say(("Linear regression", "线性回归")), SLIDES)
