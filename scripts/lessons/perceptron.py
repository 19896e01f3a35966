"""The perceptron: from a line and its normal to Novikoff's bound and the pocket."""

from dataclasses import replace

from lessons.writing import answer, document_of, say, show, title
from playground.core.document import Pick
from playground.core.run import END
from playground.core.scene import Pin
from playground.files.examples import first_scene
from playground.files.lessons import Lesson, Slide
from playground.models.perceptron import PERCEPTRON
from playground.models.perceptron.picture import PerceptronOverlay
from playground.pictures.overlays import Overlay

TEN = first_scene().document
THREE = document_of("three-points")
PICKED = replace(
    THREE,
    picks=tuple(
        Pick(PERCEPTRON.key, (0, 1), step, (point,))
        for step, point in enumerate([1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3], 1)
    ),
)
XOR = replace(document_of("xor-four"), model=PERCEPTRON)
NOISY = replace(document_of("overlap", size=40, seed=3), model=PERCEPTRON)
AROUND_THREE = (-2.0, 6.0, -2.0, 5.0)

SLIDES = (
    Slide(
        show(TEN, END, probe=(2.0, 2.0)),
        title("Input, model, output", "输入、模型与输出"),
        say(
            (
                "The **input** is a point x. The **model** weighs its features and adds a bias. "
                "The **output** is the sign of the result.",
                "**输入**是特征向量 x。**模型**对各个特征加权求和，再加上偏置。"
                "**输出**是所得结果的符号。",
            ),
            r"f(x) = w \cdot x + b",
            (
                "Here w = (1, 4) and b = −3. The unlabelled point (2, 2) gets f = 7, so we call "
                "it positive.",
                "这里 w = (1, 4)，b = −3。未标记的点 (2, 2) 得到 f = 7，因此被判为正类。",
            ),
            (
                "**Try:** with Predict, find a place where f is zero.",
                "**试一试：**用“预测”找一个使 f 等于零的位置。",
            ),
        ),
    ),
    Slide(
        show(TEN, END),
        title("w is the normal", "w 是法向量"),
        say(
            (
                "The boundary is where f is zero. Take two points p and q on it, and subtract "
                "their equations:",
                "f 等于零的点构成分离超平面。在其上任取两点 p 和 q，把它们满足的方程相减：",
            ),
            r"w \cdot (p - q) = 0",
            (
                "So w stands at right angles to the boundary, and points to the positive side. "
                "Changing b slides the line without turning it.",
                "可见 w 与超平面垂直，并指向正类一侧。改变 b 只会使它平移，不会使它转动。",
            ),
            (
                "**Try:** with Fit by hand, turn a line and watch its w.",
                "**试一试：**用“手动拟合”转动一条直线，观察 w 的变化。",
            ),
        ),
    ),
    Slide(
        show(TEN, END, Overlay.DISTANCE, tab="points"),
        title("Distance to the boundary", "点到超平面的距离"),
        say(
            (
                "Each unit that you walk along w raises f by ‖w‖. So f, divided by that length, "
                "measures distance:",
                "沿 w 的方向每前进一个单位，f 就增加 ‖w‖。所以 f 除以这个长度，就得到距离：",
            ),
            r"d = \frac{|w \cdot x + b|}{\|w\|}",
            (
                "Point 5 has f = 15, and ‖w‖ = 4.12, so it is 3.64 away.",
                "点 5 的 f = 15，而 ‖w‖ = 4.12，所以距离是 3.64。",
            ),
            (
                "**Try:** work out which point is nearest, then point at it to check.",
                "**试一试：**算出哪个点离超平面最近，再把鼠标移到它上面验证。",
            ),
        ),
    ),
    Slide(
        show(TEN, 1, tab="points"),
        title("A loss made of mistakes", "由误分类点定义的损失"),
        say(
            (
                "Let y be a point's class, as a sign. It is a **mistake** unless y·f is positive. "
                "A count of mistakes has no slope to follow, so add up how wrong they are:",
                "用 y 的正负表示类别。只要 y·f 不是正数，该点就是**误分类点**。"
                "误分类点的个数无法提供梯度，所以改为累加它们错的程度：",
            ),
            r"L = -\sum_{i \in M} y_i (w \cdot x_i + b)",
            (
                "M is the set of mistakes: here points 3, 4 and 7. So L = 10 + 16 + 8 = 34.",
                "M 是误分类点的集合，这里是点 3、4、7。所以 L = 10 + 16 + 8 = 34。",
            ),
        ),
    ),
    Slide(
        show(THREE, bounds=AROUND_THREE),
        title("The update", "更新规则"),
        say(
            (
                "Take one mistake, and step against the gradient of its loss:",
                "选取一个误分类点，沿其损失的负梯度方向走一步：",
            ),
            r"w \leftarrow w + \eta y x \qquad b \leftarrow b + \eta y",
            (
                "We start from zero with η = 1, so every point is a mistake. Point 1, at (3, 3), "
                "is positive.",
                "初值全部取零，学习率 η = 1，此时每个点都是误分类点。点 1 位于 (3, 3)，是正例。",
            ),
            ("**What are w and b after we use it?**", "**用它更新之后，w 和 b 是多少？**"),
        ),
        answer(
            (
                "w = (3, 3) and b = 1. The arrow now points straight towards the point that it "
                "learned from.",
                "w = (3, 3)，b = 1。箭头现在正对着刚才用来更新的那个点。",
            ),
            step=1,
        ),
    ),
    Slide(
        show(THREE, 1, bounds=AROUND_THREE),
        title("Your turn", "轮到你了"),
        say(
            (
                "Now w = (3, 3) and b = 1. The positive points are (3, 3) and (4, 3), and the "
                "negative one is (1, 1).",
                "现在 w = (3, 3)，b = 1。正例是 (3, 3) 和 (4, 3)，负例是 (1, 1)。",
            ),
            (
                "Work out y·f for each with a pencil. **Which point is used next, and what do w "
                "and b become?**",
                "请动笔算出每个点的 y·f。**下一步用哪个点更新？w 和 b 会变成多少？**",
            ),
        ),
        answer(
            (
                "Point 3, with y·f = −7. It is negative, so we subtract it: w = (2, 2) and b = 0. "
                "It is still wrong. One update need not cure a mistake.",
                "点 3，它的 y·f = −7。它是负例，所以要减去它：w = (2, 2)，b = 0。它仍被误分类，"
                "可见一次更新未必能纠正错误。",
            ),
            step=2,
        ),
    ),
    Slide(
        show(THREE, 3, bounds=AROUND_THREE, tab="points"),
        title("Does every update help?", "每次更新都有进步吗？"),
        say(
            (
                "After step 3, w = (1, 1) and b = −1. Only point 3 is wrong, and the loss is down "
                "to 1.",
                "第 3 步之后，w = (1, 1)，b = −1。只剩点 3 被误分类，损失已降到 1。",
            ),
            (
                "**Will the next update lower the loss? Where will the line be?**",
                "**下一次更新会让损失继续下降吗？直线会在哪里？**",
            ),
        ),
        answer(
            (
                "The loss **rises** to 4. With w = (0, 0) and b = −2, there is no line at all: "
                "everything is called negative. An update helps its own point, and may harm the "
                "others.",
                "损失反而**上升**到 4。此时 w = (0, 0)，b = −2，根本画不出直线，"
                "所有点都被判为负类。一次更新只照顾当前的点，可能连累其他点。",
            ),
            step=4,
        ),
    ),
    Slide(
        show(THREE, 4, bounds=AROUND_THREE, tab="weights"),
        title("On to the end", "一直算到收敛"),
        say(
            (
                "In the Weights view, a point of the plane is a whole w. Each data point allows "
                "half of that plane, and training ends inside all the halves.",
                "在“权值”视图中，平面上的一个点代表一个 w。每个样本允许 w 落在一个半平面内；"
                "w 进入所有半平面的交集时，训练就结束了。",
            ),
            (
                "Go on by hand from w = (0, 0), b = −2. **Where does it stop?**",
                "请从 w = (0, 0)，b = −2 接着手算。**算法会停在哪里？**",
            ),
        ),
        answer(
            (
                "It uses points 1, 3 and 3, and stops after step 7 with w = (1, 1) and b = −3. "
                "Step back to check your working.",
                "依次用点 1、3、3 更新，在第 7 步停止，得到 w = (1, 1)，b = −3。"
                "可以逐步后退，核对每一步。",
            )
        ),
    ),
    Slide(
        show(THREE.with_settings(rate=0.1), bounds=AROUND_THREE, pins=(Pin(THREE, END),)),
        title("Does the rate matter?", "学习率重要吗？"),
        say(
            (
                "The pinned line was learned with η = 1, in 7 steps. We start from zero again, "
                "with η = 0.1.",
                "留作对比的直线是用 η = 1 经过 7 步学到的。现在改用 η = 0.1，重新从零开始。",
            ),
            (
                "**How many steps will it take, and where will the line end?**",
                "**这次需要多少步？直线最终在哪里？**",
            ),
        ),
        answer(
            (
                "The same 7 steps, and the same line: w = (0.1, 0.1), b = −0.3. From zero, η only "
                "rescales w and b, which changes no sign.",
                "同样是 7 步，同样的直线：w = (0.1, 0.1)，b = −0.3。初值为零时，"
                "η 只是按比例缩放 w 和 b，不改变任何符号。",
            ),
            (
                "**Try:** set another start. Does η matter now?",
                "**试一试：**换一个初值，η 还是无关紧要吗？",
            ),
        ),
    ),
    Slide(
        show(PICKED, 4, bounds=AROUND_THREE, pins=(Pin(THREE, END),)),
        title("Does the order matter?", "顺序重要吗？"),
        say(
            (
                "We are back at step 4, where points 1 and 2 are both wrong. Last time we took "
                "the first, and reached the pinned line. This time we take the second.",
                "回到第 4 步，点 1 和点 2 都被误分类。上次我们选了前者，得到留作对比的那条直线。"
                "这次改选后者。",
            ),
            ("**Will we reach the same line?**", "**还会得到同一条直线吗？**"),
        ),
        answer(
            (
                "No: this run takes 11 steps, and ends at w = (2, 1), b = −5. The perceptron "
                "accepts any line that separates.",
                "不会。这次用了 11 步，得到 w = (2, 1)，b = −5。只要能把两类分开，感知机就接受，"
                "所以解不唯一。",
            ),
            (
                "**Try:** find a third with Choose the next step.",
                "**试一试：**用“选择下一步”再找出一个解。",
            ),
        ),
    ),
    Slide(
        show(
            THREE.with_settings(method="dual"),
            END,
            PerceptronOverlay.COUNTS,
            bounds=AROUND_THREE,
            tab="gram",
        ),
        title("The dual form", "对偶形式"),
        say(
            (
                "From zero, w is a sum of the points that were used. Let α count each point's "
                "updates, times η:",
                "初值为零时，w 是用过的样本的线性组合。令 α 为各点的更新次数乘以 η：",
            ),
            r"f(x) = \sum_j \alpha_j y_j (x_j \cdot x) + b",
            (
                "Here α = (2, 0, 5). Training now needs only inner products, which the **Gram "
                "matrix** holds.",
                "这里 α = (2, 0, 5)。训练只用到样本之间的内积，可以预先算好，存成 **Gram 矩阵**。",
            ),
            (
                "**Try:** rebuild w from α, then step through and watch the rows light up.",
                "**试一试：**由 α 算出 w，再单步运行，看每一步用到矩阵的哪一行。",
            ),
        ),
    ),
    Slide(
        show(THREE, END, bounds=AROUND_THREE),
        title("Why it must stop", "算法为什么收敛"),
        say(
            (
                "Fold b into w by adding a constant feature. Let R be the longest input, and γ "
                "the widest margin. After k updates, w has advanced at least kηγ along the best "
                "normal, yet ‖w‖² is at most kη²R². Hence **Novikoff's bound**:",
                "添加一个常数特征，把 b 并入 w。记 R 为输入的最大长度，γ 为最大间隔。更新 k 次后，"
                "w 在最优法向量上的投影至少为 kηγ，而 ‖w‖² 至多为 kη²R²。"
                "由此得到 **Novikoff 定理**：",
            ),
            r"k \le (R / \gamma)^2",
            (
                "Here R = 5.10 and γ = 0.471, which allows 117 updates. We needed 7.",
                "这里 R = 5.10，γ = 0.471，上界是 117 次，实际只用了 7 次。",
            ),
        ),
    ),
    Slide(
        show(XOR, bounds=(-3.0, 3.0, -2.5, 2.5), tab="points"),
        title("XOR", "异或问题"),
        say(
            (
                "The bound assumes that some line separates the classes. Here, opposite corners "
                "share a class.",
                "上述定理的前提是数据线性可分。这里，位于对角的两个点属于同一类。",
            ),
            (
                "**Starting from zero, where are w and b after one pass through the points?**",
                "**从零开始，把所有点依次过一遍之后，w 和 b 是多少？**",
            ),
        ),
        answer(
            (
                "After 4 updates, w = (0, 0) and b = 0: back at the start, so it goes round for "
                "ever. No line separates XOR.",
                "更新 4 次后，w = (0, 0)，b = 0，又回到了起点，于是永远循环下去。"
                "异或是线性不可分的。",
            ),
            (
                "**Try:** switch on the hulls to see why. Then use the dual form with a "
                "polynomial kernel.",
                "**试一试：**显示凸包，看看原因；再改用对偶形式和多项式核。",
            ),
            step=4,
        ),
    ),
    Slide(
        show(NOISY.with_settings(method="pocket"), END, pins=(Pin(NOISY, END),)),
        title("Noise and the pocket", "噪声与口袋算法"),
        say(
            (
                "When classes overlap, the line never settles. After 1,000 steps the plain "
                "perceptron, pinned here, happens to have 8 mistakes.",
                "两类有重叠时，直线会一直振荡。留作对比的是普通感知机的结果：走完 1,000 步时，"
                "它恰好有 8 个误分类点。",
            ),
            (
                "The **pocket** takes the same steps, but keeps the best weights that it has "
                "seen. They make 2 mistakes.",
                "**口袋算法**的每一步都相同，但它把见过的最好的权值留在“口袋”里，"
                "只有 2 个误分类点。",
            ),
            (
                "**Try:** play each method from the start. Which line would you trust?",
                "**试一试：**分别从头播放两种方法。你更信任哪条直线？",
            ),
        ),
    ),
    Slide(
        show(document_of("twenty-features"), END, tab="scores"),
        title("Beyond the plane", "走出平面"),
        say(
            (
                "Nothing in the rule depends on having two features. This generated data has 20, "
                "so the canvas looks along w, placing each point by f(x).",
                "更新规则并不限于两个特征。这组生成的数据有 20 个特征，"
                "所以画布沿 w 的方向展开，按 f(x) 摆放每个点。",
            ),
            (
                "The pocket trains on 700 rows and gets 88% right. On the 300 rows that it never "
                "saw, it gets 83%. That is the figure to report.",
                "口袋算法在 700 个训练样本上的准确率是 88%，在从未见过的 300 个测试样本上是 83%。"
                "应当报告的是后者。",
            ),
            (
                "**Try:** see whether a linear SVM does better.",
                "**试一试：**看看线性支持向量机能否做得更好。",
            ),
        ),
    ),
)

LESSON = Lesson(title("The perceptron", "感知机"), SLIDES)
