"""The support vector machine: from the margin to the dual, SMO and kernels."""

import math
from dataclasses import replace

from lessons.writing import answer, document_of, say, show, title
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.core.order import Order
from playground.core.run import END
from playground.core.scene import HandLine, Pin
from playground.files.examples import first_scene
from playground.files.lessons import Lesson, Slide
from playground.models.svm import SVM
from playground.models.svm.picture import SvmOverlay


def hard(document: Document) -> Document:
    return replace(document, model=SVM).with_settings(hard_margin=True)


TEN = first_scene().document
THREE = document_of("three-points")
FIVE = document_of("five-points")
OVERLAP = document_of("overlap")
CIRCLES = document_of("circles").with_settings(kernel=KernelKind.POLY, degree=2)
AROUND_THREE = (-1.0, 6.0, -1.0, 5.0)
AROUND_FIVE = (-0.5, 4.5, 0.0, 4.0)

SLIDES = (
    Slide(
        show(
            hard(TEN),
            0,
            SvmOverlay.WIDTH,
            pins=tuple(Pin(TEN.with_settings(order=order), END) for order in Order),
            tab="points",
        ),
        title("Many lines separate", "分离超平面不止一个"),
        say(
            (
                "The perceptron found these pinned lines by taking the points in different "
                "orders. None makes a mistake, yet each passes close to a point.",
                "留作对比的这几条直线，是感知机按不同顺序学到的。它们都没有误分类，"
                "但每一条都紧挨着某个样本。",
            ),
            (
                "**Which line would you trust with new data?** Draw yours with Fit by hand.",
                "**面对新数据，你会信任哪条直线？**请用“手动拟合”画出来。",
            ),
        ),
        answer(
            (
                "The **support vector machine** takes the middle of the widest empty band, here "
                "1.65 across. There is only one such line.",
                "**支持向量机**选择最宽的空白带的中线，这里带宽为 1.65。这样的直线是唯一的。",
            ),
            solved=True,
        ),
    ),
    Slide(
        show(
            hard(THREE),
            bounds=AROUND_THREE,
            line=HandLine((0.0, 3.0), (3.0, 0.0), math.sqrt(2)),
            tab="points",
        ),
        title("Two kinds of margin", "函数间隔与几何间隔"),
        say(
            (
                "A point's **functional margin** is y·f. Dividing by ‖w‖ makes it a distance, the "
                "**geometric margin**:",
                "样本的**函数间隔**是 y·f。再除以 ‖w‖，就得到真正的距离，即**几何间隔**：",
            ),
            r"\hat{\gamma} = y (w \cdot x + b) \qquad \gamma = \frac{\hat{\gamma}}{\|w\|}",
            (
                "A line's margin is that of its nearest point. For w = (1, 1), b = −3, the two "
                "are 1 and 0.71.",
                "超平面的间隔取所有样本中的最小值。当 w = (1, 1)，b = −3 时，"
                "两种间隔分别是 1 和 0.71。",
            ),
            (
                "**Try:** scale the line's (w, b). Which margin changes?",
                "**试一试：**按比例缩放这条直线的 (w, b)，哪种间隔会变？",
            ),
        ),
    ),
    Slide(
        show(hard(THREE), END, SvmOverlay.WIDTH, solved=True, bounds=AROUND_THREE, tab="points"),
        title("Why the margin is fixed at 1", "为什么把函数间隔取为 1"),
        say(
            (
                "Scaling (w, b) gives any functional margin we like, without moving the line. So "
                "we lose nothing by choosing the scale at which the nearest points have y·f = 1. "
                "The band's width is then",
                "缩放 (w, b) 可以得到任意的函数间隔，而超平面不变。因此不妨选定一个尺度，"
                "使最近的样本满足 y·f = 1。这时间隔带的宽度是",
            ),
            r"\frac{2}{\|w\|}",
            (
                "Here w = (0.5, 0.5) and b = −2, so the width is 2.83. A wide band means a short "
                "w.",
                "这里 w = (0.5, 0.5)，b = −2，宽度为 2.83。间隔越宽，w 就越短。",
            ),
        ),
    ),
    Slide(
        show(
            hard(THREE),
            END,
            solved=True,
            bounds=AROUND_THREE,
            pins=(Pin(THREE, END),),
            tab="points",
        ),
        title("The primal problem", "原始问题"),
        say(
            (
                "Find the shortest w that keeps every point out of the band:",
                "在所有样本都不进入间隔带的前提下，求最短的 w：",
            ),
            r"\min_{w, b} \; \frac{1}{2} \|w\|^2",
            r"y_i (w \cdot x_i + b) \ge 1",
            (
                "This is a convex problem, so it has no false minimum. The pinned perceptron "
                "meets the constraints at a cost of 1. The optimum costs 0.25.",
                "这是凸二次规划，局部最优就是全局最优。留作对比的感知机解满足约束，目标值为 1；"
                "最优解的目标值是 0.25。",
            ),
            ("**Try:** drag the classes closer together.", "**试一试：**把两类样本拖得更近一些。"),
        ),
    ),
    Slide(
        show(hard(THREE), END, SvmOverlay.ALPHAS, solved=True, bounds=AROUND_THREE, tab="dual"),
        title("The Lagrangian", "拉格朗日函数"),
        say(
            (
                "Give each constraint a price α, which is never negative:",
                "为每个约束引入一个非负的拉格朗日乘子 α：",
            ),
            r"L = \frac{1}{2} \|w\|^2 - \sum_i \alpha_i (y_i f(x_i) - 1)",
            (
                "Setting the derivatives in w and b to zero gives",
                "令 L 对 w 和 b 的偏导数为零，得到",
            ),
            r"w = \sum_i \alpha_i y_i x_i \qquad \sum_i \alpha_i y_i = 0",
            (
                "**Try:** check both by hand, with α = (0.25, 0, 0.25).",
                "**试一试：**代入 α = (0.25, 0, 0.25)，手算验证这两个等式。",
            ),
        ),
    ),
    Slide(
        show(hard(THREE), END, SvmOverlay.ALPHAS, bounds=AROUND_THREE, tab="gram"),
        title("The dual problem", "对偶问题"),
        say(
            (
                "Put that w back into L, and only α is left. The **dual** maximises",
                "把 w 代回 L，式中就只剩下 α。**对偶问题**是最大化",
            ),
            r"\sum_i \alpha_i - \frac{1}{2} \sum_{i, j} \alpha_i \alpha_j y_i y_j (x_i \cdot x_j)",
            (
                "with no α negative, and the α of the two classes in balance. The points appear "
                "only as inner products: the Gram matrix.",
                "约束是 α 非负，且两类的 α 之和相等。样本只以内积的形式出现，也就是 Gram 矩阵。",
            ),
            (
                "Here the maximum is 0.25, the same as the primal's minimum. Is that luck?",
                "这里的最大值是 0.25，恰好等于原始问题的最小值。这是巧合吗？",
            ),
        ),
    ),
    Slide(
        show(hard(TEN), 2, tab="dual"),
        title("The duality gap", "对偶间隙"),
        say(
            (
                "When the constraints hold, L can only be below the primal cost. So no dual value "
                "exceeds any primal value:",
                "约束成立时，L 不会超过原始问题目标值。所以对偶问题目标值总不大于它，"
                "这就是弱对偶性：",
            ),
            r"d^* \le p^*",
            (
                "At step 2 the dual value is 0.669 and the primal value is 5.28. **Will a gap be "
                "left at the end?**",
                "第 2 步时，对偶问题目标值为 0.669，原始问题目标值为 5.28。"
                "**最后两者之间还会有间隙吗？**",
            ),
        ),
        answer(
            (
                "No: they meet at 0.736. The problem is convex, with linear constraints, so "
                "**strong duality** holds. A closed gap proves that we are at the optimum.",
                "不会，两者在 0.736 处相遇。这是约束为线性的凸问题，**强对偶性**成立。间隙为零，"
                "就证明已经达到最优。",
            )
        ),
    ),
    Slide(
        show(FIVE, 0, SvmOverlay.ALPHAS, bounds=AROUND_FIVE, tab="points"),
        title("The KKT conditions", "KKT 条件"),
        say(
            ("At the optimum, each point also obeys", "在最优解处，每个样本还满足互补松弛条件："),
            r"\alpha_i \, (y_i f(x_i) - 1) = 0",
            (
                "So either its α is zero, or it lies on the edge of the band. Points with a "
                "positive α are the **support vectors**.",
                "也就是说，要么 α 为零，要么样本恰在间隔边界上。α 大于零的样本称为**支持向量**。",
            ),
            (
                "**Which of these points will be support vectors?**",
                "**图中哪些点会成为支持向量？**",
            ),
        ),
        answer(
            (
                "Points 1, 3 and 5. The multipliers are α = (0.5, 0, 2, 0, 2.5), which give w = "
                "(−1, 2) and b = −2.",
                "点 1、3、5。乘子为 α = (0.5, 0, 2, 0, 2.5)，由此得到 w = (−1, 2)，b = −2。",
            ),
            solved=True,
        ),
    ),
    Slide(
        show(hard(document_of("blobs")), END, SvmOverlay.ALPHAS, solved=True, tab="dual"),
        title("Why most α are zero", "为什么大多数 α 为零"),
        say(
            (
                "A point outside the band meets its constraint with room to spare. It does not "
                "push on the boundary, so its price is zero.",
                "间隔带之外的样本，约束是宽松的。它对超平面没有任何“推力”，所以乘子为零。",
            ),
            (
                "Of these 40 points, only 3 are support vectors. They alone decide the line.",
                "这 40 个样本中只有 3 个是支持向量，超平面完全由它们决定。",
            ),
            (
                "**Try:** erase points that have no ring, as many as you like. Then erase one "
                "with a ring.",
                "**试一试：**随意擦除不带圆圈的点，再擦除一个带圆圈的点。",
            ),
        ),
    ),
    Slide(
        show(FIVE, 0, SvmOverlay.ALPHAS, bounds=AROUND_FIVE, tab="dual"),
        title("SMO: two at a time", "SMO：每次优化两个变量"),
        say(
            (
                "The classes' α must balance, so one cannot move alone. **SMO** moves a pair to "
                "the top of the dual's parabola. With errors E = f − y:",
                "两类的 α 之和必须相等，所以不能只改变一个。"
                "**序列最小最优化（SMO）**每次调整一对 α，走到对偶目标这条抛物线的顶点。"
                "记误差 E = f − y：",
            ),
            r"\alpha_j \leftarrow \alpha_j + \frac{y_j (E_i - E_j)}{\|x_i - x_j\|^2}",
            (
                "From zero, it takes i = 1 and j = 4. **What do their α become?**",
                "从零开始，它选中 i = 1，j = 4。**这两个 α 会变成多少？**",
            ),
        ),
        answer(
            (
                "The top of the fraction is 2, and so is the bottom. Both α become 1, and w = "
                "(−1, 1).",
                "分子是 2，分母与它相同。两个 α 都变成 1，于是 w = (−1, 1)。",
            ),
            step=1,
        ),
    ),
    Slide(
        show(FIVE, 5, SvmOverlay.ALPHAS, bounds=AROUND_FIVE, tab="dual"),
        title("SMO: on to the optimum", "SMO：走向最优解"),
        say(
            (
                "Each step takes a pair that breaks the KKT conditions, and clips its move so "
                "that no α turns negative.",
                "每一步都选一对违反 KKT 条件的变量，并对结果加以剪辑，保证 α 不为负。",
            ),
            (
                "After step 5, point 4 has α = 0.5, although it lies outside the band. **What "
                "must happen to it?**",
                "第 5 步之后，点 4 已在间隔带之外，却仍有 α = 0.5。**这个 α 接下来会怎样？**",
            ),
        ),
        answer(
            (
                "It falls to 0, and the dual value rises from 2 to 2.25. Step on: the run ends at "
                "step 8, with 2.5.",
                "它降为 0，对偶问题目标值从 2 升到 2.25。"
                "继续单步运行，算法在第 8 步结束，对偶问题目标值为 2.5。",
            ),
            (
                "**Try:** beat that with Choose the next step.",
                "**试一试：**用“选择下一步”自己选，能否用更少的步数？",
            ),
            step=6,
        ),
    ),
    Slide(
        show(OVERLAP, END, SvmOverlay.SLACK, solved=True, tab="points"),
        title("Slack: the soft margin", "松弛变量与软间隔"),
        say(
            (
                "When classes overlap, no band is empty. So let each point fall short of its "
                "margin by a **slack** ξ, at a price C:",
                "两类有重叠时，不存在空白的间隔带。于是允许样本的函数间隔差一个**松弛变量** ξ，"
                "并用惩罚参数 C 计算代价：",
            ),
            r"\min \; \frac{1}{2} \|w\|^2 + C \sum_i \xi_i",
            r"y_i f(x_i) \ge 1 - \xi_i \qquad \xi_i \ge 0",
            (
                "In the dual, C simply caps every α. With C = 1 there are 18 support vectors, and "
                "4 of them are mistakes.",
                "在对偶问题中，C 只是成为每个 α 的上界。取 C = 1，共有 18 个支持向量，"
                "其中 4 个被误分类。",
            ),
        ),
    ),
    Slide(
        show(
            OVERLAP.with_settings(C=0.01),
            0,
            SvmOverlay.WIDTH,
            pins=(Pin(OVERLAP.with_settings(C=100.0), END, solved=True),),
            tab="dual",
        ),
        title("What C does", "C 的作用"),
        say(
            (
                "The pinned result has C = 100. Its band is 0.91 wide, with 14 support vectors.",
                "留作对比的结果取 C = 100，间隔带宽 0.91，有 14 个支持向量。",
            ),
            (
                "**With C = 0.01, will the band be wider or narrower? Will there be more support "
                "vectors, or fewer?**",
                "**改取 C = 0.01，间隔带会变宽还是变窄？支持向量会变多还是变少？**",
            ),
        ),
        answer(
            (
                "Slack is now cheap, so the band widens to 4.26 and takes in 52 support vectors. "
                "No single point has much say.",
                "松弛的代价变小了，间隔带加宽到 4.26，支持向量增加到 52 个。单个样本的影响很有限。",
            ),
            (
                "**Try:** drag one point far across, at each C.",
                "**试一试：**在两种 C 下，分别把一个点远远地拖到对面。",
            ),
            solved=True,
        ),
    ),
    Slide(
        show(CIRCLES, END, solved=True, tab="lift"),
        title("Kernels and the lift", "核函数与升维"),
        say(
            (
                "No line separates these rings. Add squares and products as features, and a flat "
                "plane does. The dual needs only inner products, and a **kernel** gives those "
                "without building the features:",
                "没有直线能分开这两个圆环。把平方项和乘积项作为新特征，用平面就能分开。"
                "对偶问题只需要内积，而**核函数**不必构造特征就能算出内积：",
            ),
            r"K(x, z) = (\gamma \, x \cdot z + 1)^2",
            (
                "The linear kernel makes 36 mistakes here, and this one makes 0.",
                "线性核在这里有 36 个误分类点，而这个核是 0 个。",
            ),
            (
                "**Try:** turn the Lift view. Then take the RBF kernel, and slide γ.",
                "**试一试：**旋转“升维”视图；再换成高斯（RBF）核，调节 γ。",
            ),
        ),
    ),
    Slide(
        show(document_of("iris"), tab="scores"),
        title("Iris: three species", "鸢尾花：三个类别"),
        say(
            (
                "Fisher's data has 150 flowers, with 4 measurements each. We train a linear SVM "
                "for each pair of species, and let them vote. The canvas shows the petals.",
                "Fisher 的鸢尾花数据有 150 个样本，每个样本 4 个特征。"
                "我们为每两个品种训练一个线性支持向量机，再投票表决。画布上显示的是花瓣的尺寸。",
            ),
            ("**Which species will be confused?**", "**哪两个品种会被混淆？**"),
        ),
        answer(
            (
                "Only flower 84 is wrong: a versicolor, taken for a virginica. But that is a "
                "training score.",
                "只有第 84 个样本分错了：变色鸢尾（versicolor）被判成维吉尼亚鸢尾（virginica）。"
                "不过这只是训练集上的成绩。",
            ),
            (
                "**Try:** set a test share, and compare the kernels fairly.",
                "**试一试：**留出一部分样本作为测试集，公平地比较各种核函数。",
            ),
            solved=True,
        ),
    ),
)

LESSON = Lesson(title("Support vector machines", "支持向量机"), SLIDES)
