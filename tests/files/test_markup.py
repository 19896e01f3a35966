import pytest

from playground.files.markup import MAX_FORMULAS, Span, can_typeset, paragraphs


def spans(text):
    (paragraph,) = paragraphs(text)
    return list(paragraph.spans)


def test_blank_lines_divide_paragraphs_and_single_breaks_stay():
    found = paragraphs("\none\ntwo\r\n \r\n\n三\n")
    assert [p.spans for p in found] == [(Span("one\ntwo"),), (Span("三"),)]
    assert paragraphs(" \n") == ()


def test_bold_and_formulas():
    assert spans(r"a **b $w^{**}$**, $\$x$") == [
        Span("a "),
        Span("b ", bold=True),
        Span("w^{**}", bold=True, formula=True),
        Span(", "),
        Span(r"\$x", formula=True),
    ]


def test_a_formula_alone_is_displayed():
    found = paragraphs("$x$\n\n$$ y $$\n\n$x$.\n\nx")
    assert [p.is_display for p in found] == [True, True, False, False]
    assert found[1].spans[0].text == "y"


@pytest.mark.parametrize(
    "text",
    [
        "<b>x</b> &amp; 50%_a =1+1",
        "from $5 to $8",
        "$5-$8",
        "2 ** 3",
        "a * b \\",
        "$",
        "$ x $",
        r"$\frac{a$",
    ],
)
def test_everything_else_stays_as_written(text):
    assert spans(text) == [Span(text)]


def test_a_backslash_makes_a_plain_dollar():
    assert spans(r"\$x\$") == [Span("$x$")]


def test_only_so_many_formulas_are_typeset():
    found = paragraphs("$x$\n\n" * (MAX_FORMULAS + 5))
    assert sum(p.is_display for p in found) == MAX_FORMULAS


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{\sum_{i=1}^{n}(x_i-\bar{x})(y_i-\bar{y})}{\sqrt{\sum_{i=1}^{n}(x_i-\bar{x})^2}}",
        r"\frac{1}{\sqrt{2\pi\sigma^2}} e^{-\frac{(x-\mu)^2}{2\sigma^2}}",
        r"\begin{bmatrix}18&21\\21&25\end{bmatrix} \quad a\,b\!c \Big( x \Big)",
        r"\begin{cases}1&x>0\\0&x<0\end{cases}",
    ],
)
def test_classroom_formulas_are_typeset(latex):
    assert can_typeset(latex)


@pytest.mark.parametrize(
    "latex",
    [
        "x^{" * 20 + "x" + "}" * 20,
        r"\left(\rule{1em}{500in}\right)",
        r"\newcommand{\a}{\a\a}\a",
        r"\href{page}{x}",
        "x" * 301,
    ],
    ids=["deep", "tall", "macro", "link", "long"],
)
def test_a_formula_that_would_hang_or_link_stays_text(latex):
    assert spans(f"${latex}$") == [Span(f"${latex}$")]
