"""The support vector machine's dual problem, the KKT conditions, and SMO."""

from lessons.margins import AROUND_FIVE, AROUND_THREE, FIVE, SOFT, TEN, THREE, hard
from lessons.writing import (
    CANVAS,
    LINKED,
    STEP_MARKS,
    WORKING,
    answer,
    panes,
    result,
    say,
    show,
    slide,
)
from playground.files.lessons import Lesson
from playground.models.svm.picture import SvmOverlay

ALPHAS = SvmOverlay.ALPHAS

SLIDES = (
    slide(
        ("Which points push?", "哪些点在“推”？"),
        result(hard(TEN), ALPHAS),
        (
            "Think of the street as a plank that the points push on. Most do not touch it. A "
            "larger ring pushes harder.",
            "把间隔带想成一块木板，两侧的点推着它。多数点碰不到它；圆圈越大，推力越大。",
        ),
        (
            "If we knew each point's push, α, we would know the line.",
            "只要知道每个点的推力 α，就能确定直线。",
        ),
        (
            "Today we solve for α instead of w. That gives a simple algorithm, and opens the way "
            "to kernels.",
            "这节课不求 w，改求 α。这样既能得到简单的算法，又为核函数铺平了道路。",
        ),
    ),
    slide(
        ("The Lagrangian", "拉格朗日函数"),
        result(hard(THREE), ALPHAS, bounds=AROUND_THREE),
        ("Give each constraint a price α, never negative:", "为每个约束引入非负的拉格朗日乘子 α："),
        r"L = \frac{1}{2} \|w\|^2 - \sum_i \alpha_i (y_i f(x_i) - 1)",
        ("Its derivatives in w and b vanish when", "令 L 对 w 和 b 的偏导数为零，得"),
        r"w = \sum_i \alpha_i y_i x_i \qquad \sum_i \alpha_i y_i = 0",
        (
            "**Check** both with α = (0.25, 0, 0.25), from Li Hang's Statistical Learning Methods.",
            "请代入 α = (0.25, 0, 0.25) **验证**。本例取自李航《统计学习方法》。",
        ),
        notes=(
            "Example 7.2 in the book. The second equation says that the pushes from the two sides "
            "balance.",
            "即书中的例 7.2。第二个等式表示两侧的推力平衡。",
        ),
    ),
    slide(
        ("The dual problem", "对偶问题"),
        show(hard(THREE), tab="gram"),
        (
            "Put that w back into L. Only α is left, and we maximise",
            "把 w 代回 L，式中只剩下 α。对偶问题就是最大化",
        ),
        r"\sum_i \alpha_i - \frac{1}{2} \sum_{i, j} \alpha_i \alpha_j y_i y_j \, x_i \cdot x_j",
        (
            "The points appear only as inner products: this **Gram matrix**.",
            "样本只以内积的形式出现，也就是图中的 **Gram 矩阵**。",
        ),
        (
            "The maximum is 0.25, the same as the primal's minimum. Is that luck?",
            "最大值是 0.25，恰好等于原始问题的最小值。这是巧合吗？",
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("The duality gap", "对偶间隙"),
        show(hard(TEN), 4, tab="curve"),
        (
            "No dual value exceeds any primal value, so the optimum lies between them.",
            "对偶问题目标值总不大于原始问题目标值，最优值夹在两者之间。",
        ),
        (
            "At step 4 they are 0.733 and 0.897. **Will a gap be left at the end?**",
            "第 4 步时，两者是 0.733 和 0.897。**最后还会有间隙吗？**",
        ),
        asks=answer(
            (
                "No: they meet at 0.736. For a convex problem with linear constraints, **strong "
                "duality** holds. A closed gap proves the optimum.",
                "不会，两者在 0.736 处相遇。约束为线性的凸问题满足**强对偶性**。间隙为零，"
                "就证明达到了最优。",
            )
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("The KKT conditions", "KKT 条件"),
        result(FIVE, ALPHAS, bounds=AROUND_FIVE),
        (
            "Minimise any smooth convex F(v), under linear constraints g. The optimum is where",
            "在线性约束 g 下最小化任一光滑凸函数 F(v)，最优解的充要条件是",
        ),
        r"\nabla F + \sum_i \alpha_i \nabla g_i = 0",
        r"g_i \le 0 \qquad \alpha_i \ge 0 \qquad \alpha_i g_i = 0",
        (
            "The forces balance. No wall is crossed. Walls only push, and **only when touched**: "
            "the rings are all on the street's edges.",
            "即：合力为零；不越过约束；约束只推不拉，而且**碰到才推**。图中的圆圈都在间隔边界上。",
        ),
        notes=(
            "The four are stationarity, primal feasibility, dual feasibility and complementary "
            "slackness. For the SVM, v is (w, b) and g is 1 − y·f. An equality constraint has a "
            "multiplier of either sign. With curved convex constraints, the conditions are "
            "necessary if some point meets them all strictly.",
            "四个条件依次是驻点条件、原始可行、对偶可行和互补松弛。对支持向量机，v 是 (w, b)，"
            "g 是 1 − y·f。等式约束的乘子可正可负。约束是非线性凸函数时，"
            "必要性还要求存在严格可行点。",
        ),
    ),
    slide(
        ("Three kinds of point", "三类样本"),
        result(SOFT, tab="points"),
        (
            "A soft margin caps each α at C, here 0.5. The KKT conditions become",
            "软间隔给每个 α 加上了上界 C，这里是 0.5。KKT 条件变为",
        ),
        r"\alpha = 0 \; \Rightarrow \; y f \ge 1",
        r"0 < \alpha < C \; \Rightarrow \; y f = 1",
        r"\alpha = C \; \Rightarrow \; y f \le 1",
        (
            "**Check** each row of the table. Which point has slack?",
            "请逐行**核对**表格。哪个点的松弛变量不为零？",
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("SMO: two at a time", "SMO：每次优化两个变量"),
        show(FIVE, 0, ALPHAS, bounds=AROUND_FIVE, without=STEP_MARKS),
        (
            "The pushes must balance, so no α can move alone. **SMO** moves a pair. With errors E "
            "= f − y:",
            "两侧的推力必须平衡，所以 α 不能单独改变。**序列最小最优化（SMO）**每次调整一对。"
            "记误差 E = f − y：",
        ),
        r"\alpha_j \leftarrow \alpha_j + \frac{y_j (E_i - E_j)}{\|x_i - x_j\|^2}",
        (
            "**From zero, with i = 1 and j = 4, what do their α become?**",
            "**初值为零，取 i = 1，j = 4，这两个 α 变成多少？**",
        ),
        asks=answer(
            (
                "The fraction is 2 / 2. Both become 1, and w = (−1, 1).",
                "分式为 2 / 2，两个 α 都变成 1，于是 w = (−1, 1)。",
            ),
            step=1,
        ),
        notes=(
            "The points are those of exercise 7.2 in Li Hang's Statistical Learning Methods. "
            "Along the pair's line the dual is a parabola, and the step goes to its top.",
            "数据取自李航《统计学习方法》的习题 7.2。沿这一对变量的可行方向，"
            "对偶目标是一条抛物线，这一步正好走到顶点。",
        ),
    ),
    slide(
        ("Your turn", "轮到你了"),
        show(FIVE, 1, bounds=AROUND_FIVE, practice=True),
        (
            "SMO now takes the pair that breaks the KKT conditions most.",
            "接下来，SMO 选取违反 KKT 条件最严重的一对变量。",
        ),
        (
            "**Take that step by hand.** No α may turn negative.",
            "**请手算这一步。**注意 α 不能为负。",
        ),
        shows=panes(CANVAS, WORKING),
    ),
    slide(
        ("A push that must go", "多余的推力"),
        show(FIVE, 5, ALPHAS, bounds=AROUND_FIVE, without=STEP_MARKS),
        (
            "After step 5, point 4 has α = 0.5, yet lies outside the street. **What must happen?**",
            "第 5 步之后，点 4 已在间隔带之外，却仍有 α = 0.5。**接下来会怎样？**",
        ),
        asks=answer(
            (
                "It falls to 0. The dual value rises from 2 to 2.25.",
                "它降为 0。对偶问题目标值从 2 升到 2.25。",
            ),
            step=6,
        ),
    ),
    slide(
        ("Clipping", "剪辑"),
        show(FIVE.with_settings(hard_margin=False, C=0.5), 1, tab="dual"),
        (
            "A soft margin keeps the pair in a box, below left. To keep the balance, it moves "
            "along a line.",
            "软间隔把这一对变量限制在左下图的方框内。为了保持平衡，它们只能沿一条直线移动。",
        ),
        (
            "With C = 0.5, the first step aims at α = 1, but stops at the edge, 0.5. That is "
            "**clipping**.",
            "取 C = 0.5，第一步本想走到 α = 1，却只能停在边界 0.5 处。这就是**剪辑**。",
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("Summary", "小结"),
        result(FIVE, ALPHAS, bounds=AROUND_FIVE),
        (
            "**The dual** has one α for each point, and needs only inner products.",
            "**对偶问题**中每个点有一个 α，只用到内积。",
        ),
        (
            "**KKT** tells when we are done: only touching points push.",
            "**KKT 条件**判断是否最优：只有碰到边界的点才有推力。",
        ),
        (
            "**SMO** mends one pair at a time. Here it ends after 8 steps, at α = (0.5, 0, 2, 0, "
            "2.5).",
            "**SMO** 每次修正一对变量。这里用了 8 步，得到 α = (0.5, 0, 2, 0, 2.5)。",
        ),
    ),
)

LESSON = Lesson(say(("SVM: the dual and SMO", "支持向量机：对偶问题与 SMO")), SLIDES)
