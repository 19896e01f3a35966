"""Regression: from a line fitted by hand to descent, overfitting and several features."""

from lessons.writing import answer, document_of, say, show, title
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.run import END
from playground.core.scene import HandLine, Pin
from playground.files.lessons import Lesson, Slide
from playground.models.regression import REGRESSION
from playground.pictures.overlays import Overlay

FIVE = Document(
    Dataset.of([(1, 2), (2, 4), (3, 5), (4, 4), (5, 5)], columns=("x", "y")), REGRESSION
)
GUESS = FIVE.with_settings(start=(1.0, 1.0))
EXACT = FIVE.with_settings(method="exact")
SLOW = FIVE.with_settings(rate=0.05)
OUTLIER = document_of("outlier").with_settings(method="exact")
CLEAN = OUTLIER.with_data(OUTLIER.data.without(OUTLIER.data.rows_of([12])))
CURVE = document_of("curve", size=20, seed=2).prepared(test_share=0.3)
HOUSES = document_of("houses")
AROUND_FIVE = (-1.0, 7.0, -1.0, 8.0)
AROUND_CURVE = (-4.5, 4.5, -5.0, 5.0)

SLIDES = (
    Slide(
        show(GUESS, bounds=AROUND_FIVE, probe=(6.0, 7.0), tab="points"),
        title("Predicting a number", "预测一个数值"),
        say(
            (
                "A classifier answers with a class. **Regression** answers with a number, and its "
                "simplest model is a straight line:",
                "分类输出的是类别，**回归**输出的是数值。最简单的回归模型是一条直线：",
            ),
            r"f(x) = w x + b",
            (
                "Our first guess is w = 1 and b = 1. At x = 6 it predicts 7. Is it a good guess? "
                "We need a way to say.",
                "先猜 w = 1，b = 1，它在 x = 6 处的预测值是 7。这个猜测好不好？"
                "我们需要一个衡量标准。",
            ),
            (
                "**Try:** use Predict at other values of x.",
                "**试一试：**用“预测”看看其他 x 处的结果。",
            ),
        ),
    ),
    Slide(
        show(GUESS, bounds=AROUND_FIVE, tab="points"),
        title("Residuals are vertical", "残差是竖直的"),
        say(
            (
                "A **residual** is the gap between the true y and the prediction at the same x. "
                "It runs straight up or down, not at right angles to the line: x is given, and "
                "only y is guessed.",
                "**残差**是同一个 x 处真实值 y 与预测值之差。它沿竖直方向，而不是垂直于直线，"
                "因为 x 是已知的，要预测的只有 y。",
            ),
            (
                "Our line misses the points by 0, 1, 1, 1 and 1.",
                "这条直线与各点分别相差 0、1、1、1、1。",
            ),
            (
                "**Try:** drag a point sideways. Why does its residual change?",
                "**试一试：**水平拖动一个点。它的残差为什么会变？",
            ),
        ),
    ),
    Slide(
        show(GUESS, 0, Overlay.SQUARES, bounds=AROUND_FIVE, tab="points"),
        title("The squared loss", "平方损失"),
        say(
            (
                "Misses above and below must not cancel, so we square them:",
                "为了不让正负残差相互抵消，我们取它们的平方：",
            ),
            r"L = \frac{1}{2n} \sum_i (f(x_i) - y_i)^2",
            (
                "Here the squares add up to 4 and n = 5, so L = 0.4. Some books leave out the "
                "factor in front. That changes the number, but not the best line.",
                "这里平方和是 4，n = 5，所以 L = 0.4。有的教材不写前面的系数，这只改变损失的数值，"
                "不改变最优直线。",
            ),
            (
                "**Try:** double a residual, and watch its square.",
                "**试一试：**把一个残差拖到原来的两倍，观察它的正方形。",
            ),
        ),
    ),
    Slide(
        show(EXACT, bounds=AROUND_FIVE, line=HandLine((1.0, 2.0), (5.0, 6.0)), tab="points"),
        title("Fit by hand", "手动拟合"),
        say(
            (
                "With Fit by hand, drag the line until its loss is as low as you can get it. It "
                "starts at 0.4.",
                "用“手动拟合”拖动直线，让损失尽可能小。起始的损失是 0.4。",
            ),
            (
                "**Where is the best line? Does it pass through any of the points?**",
                "**最优直线在哪里？它会经过某个样本点吗？**",
            ),
        ),
        answer(
            (
                "The best line has w = 0.6 and b = 2.2, with a loss of 0.24. It touches none of "
                "the points. Making the squares as small as possible is called **least squares**.",
                "最优直线是 w = 0.6，b = 2.2，损失为 0.24。它不经过任何一个样本点。"
                "这种使平方和最小的方法叫作**最小二乘法**。",
            )
        ),
    ),
    Slide(
        show(EXACT, END, bounds=AROUND_FIVE, tab="points"),
        title("The closed form", "闭式解"),
        say(
            (
                "At the lowest loss, both partial derivatives are zero. Solving those equations "
                "gives:",
                "损失最小时，两个偏导数都等于零。解这两个方程，得到：",
            ),
            r"w = \frac{\sum (x_i - \bar{x})(y_i - \bar{y})}{\sum (x_i - \bar{x})^2}",
            r"b = \bar{y} - w \bar{x}",
            (
                "Here w = 6 / 10. The formula for b puts the line through the **centroid**, (3, "
                "4).",
                "这里 w = 6 / 10。b 的公式表明，直线一定经过样本的**重心** (3, 4)。",
            ),
            (
                "**Try:** add a point at the centroid. Does the line move?",
                "**试一试：**在重心处添加一个点，直线会动吗？",
            ),
        ),
    ),
    Slide(
        show(SLOW, bounds=AROUND_FIVE, tab="points"),
        title("Gradient descent", "梯度下降"),
        say(
            (
                "Most models have no closed form, so we also learn to walk downhill:",
                "大多数模型没有闭式解，所以还要学会沿着下坡方向一步步走：",
            ),
            r"w \leftarrow w - \frac{\eta}{n} \sum (f(x_i) - y_i) x_i",
            r"b \leftarrow b - \frac{\eta}{n} \sum (f(x_i) - y_i)",
            (
                "Start from zero, with η = 0.05. **What are w and b after one step?**",
                "从零开始，取学习率 η = 0.05。**一步之后，w 和 b 是多少？**",
            ),
        ),
        answer(
            (
                "The sums are −66 and −20, so w = 0.66 and b = 0.2. The loss falls from 8.6 to "
                "1.9.",
                "两个和式分别是 −66 和 −20，所以 w = 0.66，b = 0.2。损失从 8.6 降到 1.9。",
            ),
            step=1,
        ),
    ),
    Slide(
        show(SLOW, 5, Overlay.OPTIMUM, bounds=AROUND_FIVE, tab="weights"),
        title("Descent on the contours", "等高线上的下降路径"),
        say(
            (
                "In the Weights view, each point (w, b) is a whole line, and each ring joins "
                "lines of equal loss. Descent crosses the rings at right angles.",
                "在“权值”视图中，每个点 (w, b) 代表一条直线，同一条等高线上的损失相等。"
                "梯度方向与等高线垂直。",
            ),
            (
                "By step 5 it has dropped into a long valley. Creeping along the floor takes it "
                "to step 1,592.",
                "到第 5 步，它已落入一条狭长的山谷；之后沿谷底缓慢前行，直到第 1,592 步才收敛。",
            ),
            (
                "**Try:** press Play. Then click the contours to start somewhere else.",
                "**试一试：**按“播放”，再在等高线图上点选别的初值。",
            ),
        ),
    ),
    Slide(
        show(FIVE.with_settings(rate=0.2), bounds=(-1.0, 7.0, -20.0, 35.0), tab="weights"),
        title("A bigger step", "加大步长"),
        say(
            (
                "That was slow. Let us raise the rate from 0.05 to 0.2.",
                "刚才太慢了。把学习率从 0.05 提高到 0.2。",
            ),
            ("**What will the loss be after 5 steps?**", "**5 步之后，损失会是多少？**"),
        ),
        answer(
            (
                "It has **grown** from 8.6 to 182. Each step jumps over the valley and lands "
                "higher up. With λ as the steepest curvature, descent needs",
                "损失从 8.6 **增大**到了 182。每一步都越过山谷，落到更高的地方。记 λ 为最大曲率，"
                "收敛的条件是",
            ),
            r"\eta < 2 / \lambda",
            (
                "Here the limit is 0.169. **Try** rates just below it and just above.",
                "这里的上限是 0.169。**试一试**比它略小和略大的学习率。",
            ),
            step=5,
        ),
    ),
    Slide(
        show(
            FIVE.with_settings(rate=1.0).prepared(standardize=True),
            bounds=AROUND_FIVE,
            tab="weights",
        ),
        title("Standardising", "标准化"),
        say(
            (
                "The valley was narrow because of where x lies and how far it spreads. Subtract "
                "its mean and divide by its standard deviation, and the rings become circles.",
                "山谷之所以狭长，与 x 的位置和尺度有关。减去均值，再除以标准差，等高线就变成了圆。",
            ),
            r"z = (x - \bar{x}) / \sigma",
            (
                "**With η = 1, how many steps does descent need now?**",
                "**取 η = 1，现在需要多少步？**",
            ),
        ),
        answer(
            (
                "Just 1: on a circle, downhill points at the centre. In the data's own units, the "
                "line is still w = 0.6, b = 2.2.",
                "只要 1 步：圆上的负梯度正好指向圆心。换回原来的单位，直线仍是 w = 0.6，b = 2.2。",
            )
        ),
    ),
    Slide(
        show(OUTLIER, pins=(Pin(CLEAN, END),), tab="points"),
        title("An outlier", "离群点"),
        say(
            (
                "The pinned line fits the first 11 points, with a slope of 0.63. Point 12 was "
                "written down wrongly, and lies far below.",
                "留作对比的直线拟合的是前 11 个点，斜率为 0.63。点 12 记录有误，远在直线下方。",
            ),
            (
                "**Where will the line go when it has to fit that point too?**",
                "**把这个点也算进去，直线会移到哪里？**",
            ),
        ),
        answer(
            (
                "The slope drops to 0.27. Squaring lets one large miss outweigh many small ones.",
                "斜率降到了 0.27。取平方之后，一个大残差就能压过许多小残差。",
            ),
            (
                "**Try:** drag the outlier under the middle of the others. Why does it now shift "
                "the line, but hardly turn it?",
                "**试一试：**把离群点拖到其余各点的正下方。为什么直线只是平移，却几乎不再转动？",
            ),
        ),
    ),
    Slide(
        show(document_of("anscombe-2"), bounds=(0.0, 20.0, 0.0, 14.0), tab="scores"),
        title("Anscombe's quartet", "安斯库姆四重奏"),
        say(
            (
                "R² is the share of y's variance that a fit explains. Anscombe's first set is an "
                "ordinary cloud, with w = 0.50, b = 3.00 and R² = 0.67. This is his second.",
                "决定系数 R² 表示 y 的方差中被模型解释的比例。安斯库姆的第一组数据是普通的散点，"
                "w = 0.50，b = 3.00，R² = 0.67。图中是第二组。",
            ),
            ("**What will its line and its R² be?**", "**它的回归直线和 R² 会是多少？**"),
        ),
        answer(
            (
                "The same: w = 0.50, b = 3.00, R² = 0.67. So are the other two, in the Examples "
                "menu. Always look at the points.",
                "结果一样：w = 0.50，b = 3.00，R² = 0.67。“示例”菜单里的另外两组也是如此。"
                "不能只看指标，一定要看图。",
            )
        ),
    ),
    Slide(
        show(
            CURVE,
            END,
            bounds=AROUND_CURVE,
            pins=(Pin(CURVE.with_settings(degree=1), END),),
            tab="scores",
        ),
        title("Bending the line", "多项式回归"),
        say(
            (
                "Treat powers of x as extra features. The model bends, yet it is still linear in "
                "its weights, so least squares still works.",
                "把 x 的各次幂当作新的特征。曲线可以弯曲，但模型对权值仍是线性的，"
                "最小二乘法照样适用。",
            ),
            r"f(x) = w_1 x + w_2 x^2 + w_3 x^3 + b",
            (
                "The pinned straight line **underfits**: its mean squared error in training is "
                "1.19. Degree 3 brings that down to 0.21.",
                "留作对比的直线是**欠拟合**的，训练集上的均方误差为 1.19。改用 3 次多项式，"
                "误差降到 0.21。",
            ),
        ),
    ),
    Slide(
        show(
            CURVE.with_settings(degree=10),
            bounds=AROUND_CURVE,
            pins=(Pin(CURVE, END),),
            tab="scores",
        ),
        title("Is a higher degree better?", "次数越高越好吗？"),
        say(
            (
                "We train on 14 points and hold out 6 as a test. The pinned cubic has a training "
                "error of 0.21 and a test error of 0.33.",
                "我们用 14 个点训练，留出 6 个点测试。留作对比的三次曲线，训练误差为 0.21，"
                "测试误差为 0.33。",
            ),
            (
                "**What happens to each at degree 10?**",
                "**把次数提高到 10，这两个误差会怎样变化？**",
            ),
        ),
        answer(
            (
                "Training error falls to 0.006, but test error leaps to 38. The curve has learned "
                "the noise: it **overfits**.",
                "训练误差降到 0.006，测试误差却猛增到 38。曲线把噪声也学了进去，这就是**过拟合**。",
            ),
            (
                "**Try:** tame it with the ridge penalty, or with more points.",
                "**试一试：**加入岭回归的正则化项，或增加样本，看能否缓解。",
            ),
        ),
    ),
    Slide(
        show(HOUSES, END, solved=True, tab="outputs"),
        title("Several features", "多元线性回归"),
        say(
            (
                "These 120 generated house prices depend on area, rooms, age and distance. Each "
                "feature gets a weight:",
                "这 120 条生成的房价数据取决于面积、房间数、房龄和距离。每个特征各有一个权值：",
            ),
            r"f(x) = w \cdot x + b",
            (
                "No plane holds four features. To judge the whole model, plot predicted against "
                "actual: R² = 0.97.",
                "一个平面容不下四个特征。要评价整个模型，应当比较预测值和真实值：R² = 0.97。",
            ),
            (
                "**Try:** train on area alone. How much is lost?",
                "**试一试：**只用面积来训练，效果会差多少？",
            ),
        ),
    ),
    Slide(
        show(HOUSES, tab="points"),
        title("Does a weight mean importance?", "权值代表重要性吗？"),
        say(
            (
                "The fitted weights are 1.5 for area, 10.3 for rooms, −2.1 for age and −6.2 for "
                "distance.",
                "拟合得到的权值是：面积 1.5，房间数 10.3，房龄 −2.1，距离 −6.2。",
            ),
            ("**Which feature matters most?**", "**哪个特征最重要？**"),
        ),
        answer(
            (
                "Area, despite the smallest weight. A weight is a price per unit, and units "
                "differ. Per standard deviation, the weights are 59, 14, −25 and −25.",
                "是面积，尽管它的权值最小。权值是特征每增加一个单位时房价的变化，"
                "而各特征的单位不同。按每个标准差计算，权值依次是 59、14、−25、−25。",
            ),
            (
                "Even then, take care: area and rooms rise together and share the credit, and no "
                "weight proves a cause.",
                "即便如此也要小心：面积和房间数高度相关，会分摊彼此的作用；"
                "权值也不能证明因果关系。",
            ),
            solved=True,
        ),
    ),
)

LESSON = Lesson(title("Linear regression", "线性回归"), SLIDES)
