"""The perceptron: from a line and its normal to Novikoff's bound and the pocket."""

from dataclasses import replace

from lessons.writing import (
    CANVAS,
    LINKED,
    NUMBERS,
    STEP_MARKS,
    WORKING,
    answer,
    document_of,
    panes,
    say,
    show,
    slide,
)
from playground.core.dataset import Dataset
from playground.core.document import Document, Pick
from playground.core.run import END
from playground.core.scene import HandLine, Pin
from playground.files.examples import first_scene
from playground.files.lessons import Lesson
from playground.models.perceptron import PERCEPTRON
from playground.models.perceptron.picture import PerceptronOverlay
from playground.pictures.overlays import Overlay

TEN = first_scene().document
LEARNED = TEN.with_settings(start=(1.0, 4.0, -3.0))
THREE = document_of("three-points")
PICKED = replace(
    THREE,
    picks=tuple(
        Pick(PERCEPTRON.key, (0, 1), step, (point,))
        for step, point in enumerate([1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3], 1)
    ),
)
FOUR = Dataset.of([(1, 3), (4, 0), (-2, -1), (-3, 2)], [1, 1, 0, 0])
SIX = Dataset.of([(-2, 3), (3, 4), (4, 0), (-1, -2), (2, -4), (-4, 1)], [1, 1, 1, 0, 0, 0])
THROUGH_ZERO = Document.of(SIX, PERCEPTRON).with_settings(bias=False)
XOR = replace(document_of("xor-four"), model=PERCEPTRON)
NOISY = replace(document_of("overlap", size=40, seed=3), model=PERCEPTRON).with_settings(
    max_steps=100
)
AROUND_THREE = (-2.0, 6.0, -2.0, 5.0)
AROUND_TEN = (-5.0, 5.0, -4.0, 5.0)

SLIDES = (
    slide(
        ("Learning from mistakes", "从错误中学习"),
        show(TEN, without=STEP_MARKS, bounds=AROUND_TEN),
        (
            "Think of each point as an email, placed by two measurements. The circles are spam.",
            "把每个点看作一封邮件，它的位置由两个特征决定。圆点是垃圾邮件。",
        ),
        (
            "You can see a line between the classes. A program sees only numbers.",
            "你一眼就能看出两类之间有一条直线，程序看到的却只有数字。",
        ),
        (
            "**Can it find the line just by correcting its own mistakes?**",
            "**只靠纠正自己的错误，它能找到这条直线吗？**",
        ),
        asks=answer(
            (
                "Yes, after 7 corrections. This is the **perceptron**. Today: how it works, and "
                "when.",
                "能，只纠正了 7 次。这就是**感知机**。这节课讲它怎样学习，以及何时有效。",
            )
        ),
        notes=(
            "Have someone trace a line in the air first. After the answer, press Home and Space "
            "to play the run.",
            "先请一位同学比画出一条直线。揭晓之后，按 Home 键和空格键播放整个过程。",
        ),
    ),
    slide(
        ("Input, model, output", "输入、模型与输出"),
        show(LEARNED, without=STEP_MARKS, probe=(2.0, 2.0), bounds=AROUND_TEN),
        (
            "The model weighs the features of a point x, and adds a **bias** b. The sign of the "
            "result is the class.",
            "模型对点 x 的各个特征加权求和，再加上**偏置** b。结果的符号就是类别。",
        ),
        r"f(x) = w \cdot x + b",
        (
            "With w = (1, 4) and b = −3, the new point (2, 2) gets f = 7: positive.",
            "取 w = (1, 4)，b = −3，新的点 (2, 2) 得到 f = 7，判为正类。",
        ),
        ("**Try:** drag it until its class changes.", "**试一试：**拖动它，直到类别改变。"),
    ),
    slide(
        ("w is the normal", "w 是法向量"),
        show(TEN, line=HandLine((-3.0, 1.5), (3.0, 0.0)), bounds=AROUND_TEN),
        (
            "The boundary is where f is zero. Take two points on it, p and q, and subtract their "
            "equations:",
            "f 等于零的点构成分离超平面。在其上取两点 p 和 q，把它们的方程相减：",
        ),
        r"w \cdot (p - q) = 0",
        (
            "So w is at right angles to the line. It points to the positive side.",
            "可见 w 与直线垂直，并指向正类一侧。",
        ),
        ("**Try:** drag p, and watch w turn.", "**试一试：**拖动 p，看 w 怎样转动。"),
    ),
    slide(
        ("Distance to the boundary", "点到超平面的距离"),
        show(LEARNED, 0, Overlay.DISTANCE, probe=(1.0, 4.0), bounds=AROUND_TEN, without=STEP_MARKS),
        (
            "Each unit that you walk along w raises f by ‖w‖, the length of w. So the distance is",
            "沿 w 的方向每走一个单位，f 就增加 ‖w‖，即 w 的长度。所以距离为",
        ),
        r"d = \frac{|f(x)|}{\|w\|}",
        (
            "At (1, 4), f = 14 and ‖w‖ = 4.12, so d = 3.4.",
            "在 (1, 4) 处，f = 14，‖w‖ = 4.12，所以 d = 3.4。",
        ),
        (
            "**Try:** drag the point. Which way leaves d unchanged?",
            "**试一试：**拖动这个点。沿哪个方向拖，d 不变？",
        ),
    ),
    slide(
        ("A loss made of mistakes", "由误分类点定义的损失"),
        show(TEN, 1, without=STEP_MARKS, bounds=AROUND_TEN),
        (
            "Write the class y as a sign. A point is a **mistake** unless y·f is positive. Add up "
            "how wrong the mistakes M are:",
            "用 y 的正负表示类别。y·f 不是正数的点是**误分类点**，其集合记为 M。累加它们错的程度：",
        ),
        r"L = -\sum_{i \in M} y_i f(x_i)",
        (
            "Points 3, 4 and 7 are crossed out, and L = 10 + 16 + 8 = 34.",
            "打叉的是点 3、4、7，L = 10 + 16 + 8 = 34。",
        ),
        shows=panes(CANVAS, NUMBERS),
        notes=(
            "Ask why we do not just count the mistakes. A count is flat almost everywhere, so it "
            "has no slope to follow.",
            "问问学生为什么不直接数误分类点的个数。个数几乎处处不变，没有梯度可用。",
        ),
    ),
    slide(
        ("The update", "更新规则"),
        show(THREE, bounds=AROUND_THREE),
        (
            "Take one mistake, and step downhill on its loss, at the **rate** η:",
            "选一个误分类点，沿其损失的负梯度走一步，η 是**学习率**：",
        ),
        r"w \leftarrow w + \eta y x \qquad b \leftarrow b + \eta y",
        (
            "This example is from Li Hang's Statistical Learning Methods. Start at zero, with η = "
            "1.",
            "本例取自李航《统计学习方法》。初值取零，η = 1。",
        ),
        (
            "**Point 1, at (3, 3), is positive. What do w and b become?**",
            "**点 1 位于 (3, 3)，是正例。w 和 b 会变成多少？**",
        ),
        asks=answer(
            (
                "w = (3, 3) and b = 1. w now points at the point that it learned from.",
                "w = (3, 3)，b = 1。w 正对着刚才用来更新的点。",
            ),
            step=1,
        ),
        notes=(
            "Example 2.1 in the book. At zero, f is zero everywhere, so every point counts as a "
            "mistake.",
            "即书中的例 2.1。初值为零时 f 处处为零，所以每个点都算误分类点。",
        ),
    ),
    slide(
        ("Your turn", "轮到你了"),
        show(Document.of(FOUR, PERCEPTRON), 1, bounds=(-4.0, 5.0, -3.0, 4.0), practice=True),
        (
            "These points are new. After the first update, w = (1, 3) and b = 1.",
            "换一组点。第一次更新之后，w = (1, 3)，b = 1。",
        ),
        ("Work out y·f for each point with a pencil.", "请动笔算出每个点的 y·f。"),
        (
            "**Click the next mistake, and give the new w and b.**",
            "**点选下一个误分类点，并写出新的 w 和 b。**",
        ),
        shows=panes(CANVAS, WORKING),
        notes=(
            "Enter a wrong answer from the class first: it is drawn, and a usual slip is named.",
            "先输入学生给出的一个错误答案：它会被画出来，常见的错法还会被指出。",
        ),
    ),
    slide(
        ("Does every update help?", "每次更新都有进步吗？"),
        show(THREE, 3, bounds=AROUND_THREE, without=[Overlay.ARROW]),
        (
            "Back to the three points. After step 3, w = (1, 1) and b = −1. Only point 3 is wrong, "
            "and the loss is 1.",
            "回到那三个点。第 3 步之后，w = (1, 1)，b = −1。只有点 3 被误分类，损失为 1。",
        ),
        ("**Will the next update lower the loss?**", "**下一次更新会使损失下降吗？**"),
        asks=answer(
            (
                "No: it **rises** to 4. With w = (0, 0) and b = −2, there is no line at all. An "
                "update helps its own point, and may harm the others.",
                "不会，损失**升**到了 4。此时 w = (0, 0)，b = −2，连直线都没有了。"
                "一次更新只照顾当前的点，可能连累其他点。",
            ),
            step=4,
        ),
        shows=panes(CANVAS, NUMBERS),
    ),
    slide(
        ("On to the end", "一直算到收敛"),
        show(THREE, 4, bounds=AROUND_THREE, tab="steps", without=STEP_MARKS),
        (
            "Go on by hand from w = (0, 0) and b = −2. Take the points in turn, and update at "
            "each mistake.",
            "从 w = (0, 0)，b = −2 接着手算。依次检查各点，遇到误分类点就更新。",
        ),
        (
            "The points are (3, 3) and (4, 3), then the negative (1, 1).",
            "各点依次是 (3, 3)、(4, 3) 和负例 (1, 1)。",
        ),
        ("**Where does it stop?**", "**算法会停在哪里？**"),
        asks=answer(
            (
                "It uses points 1, 3 and 3, and stops after step 7 with w = (1, 1) and b = −3.",
                "依次用点 1、3、3 更新，第 7 步后停止，得到 w = (1, 1)，b = −3。",
            )
        ),
        shows=panes(LINKED),
    ),
    slide(
        ("Does the rate matter?", "学习率重要吗？"),
        show(
            THREE.with_settings(rate=0.1),
            bounds=AROUND_THREE,
            pins=(Pin(THREE, END),),
            without=STEP_MARKS,
        ),
        (
            "This line was learned with η = 1, in 7 steps. Start from zero again, with η = 0.1.",
            "图中的直线是取 η = 1，用 7 步学到的。现在改取 η = 0.1，重新从零开始。",
        ),
        ("**How many steps now, and which line?**", "**这次要多少步？会得到哪条直线？**"),
        asks=answer(
            (
                "The same 7 steps and the same line, with w = (0.1, 0.1) and b = −0.3. From zero, "
                "η only rescales w and b. **Try** another rate.",
                "还是 7 步，还是那条直线，只是 w = (0.1, 0.1)，b = −0.3。初值为零时，"
                "η 只按比例缩放 w 和 b。**试一试**别的学习率。",
            )
        ),
        shows=panes(CANVAS, NUMBERS, controls=["rate"]),
    ),
    slide(
        ("Does the order matter?", "顺序重要吗？"),
        show(PICKED, 4, bounds=AROUND_THREE, pins=(Pin(THREE, END),), without=STEP_MARKS),
        (
            "Back at step 4, points 1 and 2 are both wrong. Taking the first led to this line. "
            "Now take the second.",
            "回到第 4 步，点 1 和点 2 都被误分类。选前者会得到图中的直线，这次改选后者。",
        ),
        ("**Will we reach the same line?**", "**还会得到同一条直线吗？**"),
        asks=answer(
            (
                "No: 11 steps, ending at w = (2, 1) and b = −5. The perceptron accepts any line "
                "that separates.",
                "不会。这次用了 11 步，得到 w = (2, 1)，b = −5。只要能分开两类，感知机就接受，"
                "所以解不唯一。",
            )
        ),
        notes=(
            "Keep the question of which line is better for the lesson on margins.",
            "哪条直线更好？把这个问题留到讲间隔的那节课。",
        ),
    ),
    slide(
        ("The dual form", "对偶形式"),
        show(
            THREE.with_settings(method="dual"),
            END,
            PerceptronOverlay.COUNTS,
            bounds=(-0.5, 5.5, -1.0, 5.0),
            tab="gram",
            without=[*STEP_MARKS, Overlay.LEGEND],
        ),
        (
            "From zero, w is a sum of the points that were used. Let α be η times each point's "
            "count:",
            "初值为零时，w 是用过的点的线性组合。令 α 为各点的更新次数乘以 η：",
        ),
        r"w = \sum_j \alpha_j y_j x_j",
        (
            "Here α = (2, 0, 5). Training then needs only inner products, which the **Gram "
            "matrix** holds.",
            "这里 α = (2, 0, 5)。这样训练就只用到内积，可以预先存成 **Gram 矩阵**。",
        ),
        shows=panes(LINKED, CANVAS),
        notes=(
            "Example 2.2 in Li Hang's Statistical Learning Methods. Have the class rebuild w from "
            "α.",
            "即李航《统计学习方法》的例 2.2。请学生由 α 算出 w。",
        ),
    ),
    slide(
        ("Why it must stop", "算法为什么收敛"),
        show(
            THROUGH_ZERO,
            END,
            PerceptronOverlay.BOUND,
            bounds=(-5.5, 5.5, -5.5, 5.5),
            without=STEP_MARKS,
        ),
        (
            "Take lines through the origin. All points lie within R of it, and the best line "
            "clears them all by γ. **Novikoff's bound** limits the updates k:",
            "只考虑过原点的直线。所有点到原点的距离不超过 R，到最优直线的距离至少为 γ。"
            "**Novikoff 定理**给出更新次数 k 的上界：",
        ),
        r"k \le (R / \gamma)^2",
        (
            "Before any drag: R = 5 and γ = 1.39, which allows 13. We needed 2.",
            "拖动之前：R = 5，γ = 1.39，上界是 13 次，实际只用了 2 次。",
        ),
        ("**Try:** drag a point into the gap.", "**试一试：**把一个点拖进空白带。"),
        notes=(
            "The proof: after k updates, w has advanced at least kηγ along the best normal, yet "
            "‖w‖² is at most kη²R². A bias is the weight of one more feature, which is constant.",
            "证明思路：更新 k 次后，w 在最优法向量上的投影至少为 kηγ，而 ‖w‖² 至多为 kη²R²。"
            "偏置可以看作一个常数特征的权值。",
        ),
    ),
    slide(
        ("XOR", "异或问题"),
        show(XOR, bounds=(-2.5, 2.5, -2.0, 2.0), without=STEP_MARKS),
        (
            "The bound assumes that some line separates the classes. Here, opposite corners share "
            "a class.",
            "上述定理的前提是线性可分。而这里，对角上的两个点属于同一类。",
        ),
        (
            "**From zero, where are w and b after one pass through the points?**",
            "**从零开始把各点过一遍，w 和 b 会是多少？**",
        ),
        asks=answer(
            (
                "After 4 updates, w = (0, 0) and b = 0: back at the start, for ever. No line "
                "separates XOR.",
                "更新 4 次后，w = (0, 0)，b = 0，回到了初值，从此循环不止。异或是线性不可分的。",
            ),
            step=4,
        ),
        shows=panes(CANVAS, NUMBERS),
    ),
    slide(
        ("Noise and the pocket", "噪声与口袋算法"),
        show(
            NOISY,
            END,
            pins=(Pin(NOISY.with_settings(method="pocket"), END),),
            without=[*STEP_MARKS, Overlay.LEGEND],
        ),
        (
            "When classes overlap, the line never settles: the mistakes jump up and down. At step "
            "100 there happen to be 5.",
            "两类有重叠时，直线会一直振荡，误分类点时多时少。第 100 步时恰好有 5 个。",
        ),
        (
            "The **pocket**, in purple, takes the same steps, but keeps the best weights that it "
            "has seen. They make 2 mistakes.",
            "**口袋算法**（紫线）的每一步都相同，但它保留见过的最好的权值，只有 2 个误分类点。",
        ),
        shows=panes(CANVAS, LINKED),
    ),
    slide(
        ("Beyond the plane", "走出平面"),
        show(document_of("twenty-features"), END, without=STEP_MARKS),
        (
            "The rule works with any number of features. This generated data has 20, so each "
            "point is placed by its f(x).",
            "更新规则对任意多个特征都适用。这组生成的数据有 20 个特征，所以图中按 f(x) 摆放各点。",
        ),
        (
            "The pocket gets 88% of its 700 training points right, and 83% of 300 that it never "
            "saw. Report the second figure.",
            "口袋算法的准确率是 88%（700 个训练样本）和 83%（300 个没见过的样本）。"
            "应当报告的是后者。",
        ),
    ),
    slide(
        ("Summary", "小结"),
        show(TEN, END, bounds=AROUND_TEN, without=STEP_MARKS),
        ("**The model** is the sign of f(x).", "**模型**：取 f(x) 的符号。"),
        (
            "**The rule:** at each mistake, push w by ηyx.",
            "**算法**：每遇到误分类点，就给 w 加上 ηyx。",
        ),
        (
            "**It stops** if a line separates the classes. Which line depends on the start and "
            "the order.",
            "**收敛性**：线性可分时必定停止，得到哪条直线取决于初值和顺序。",
        ),
        (
            "**Try:** add a point that makes it go on for ever.",
            "**试一试：**添加一个点，让它永远停不下来。",
        ),
        shows=panes(CANVAS, adds_points=True),
    ),
)

LESSON = Lesson(say(("The perceptron", "感知机")), SLIDES)
