import pytest

from playground.files.tables import load, read_table, table_scene


@pytest.mark.parametrize(
    ("text", "model", "method", "features", "target"),
    [
        ("a,b,kind\n1,2,p\n3,5,q\n", "perceptron", "primal", ("a", "b"), "kind"),
        ("a,kind\n1,p\n3,q\n", "perceptron", "primal", ("a",), "kind"),
        ("x,y\n1,2.5\n3,5.5\n4,6.5\n", "regression", "gradient", ("x",), "y"),
        ("a,b,y\n1,1,2.5\n3,0,5.5\n4,7,6.5\n", "regression", "exact", ("a", "b"), "y"),
    ],
)
def test_a_table_opens_on_the_model_that_suits_it(text, model, method, features, target):
    document = table_scene(load(read_table(text))).document
    assert (document.model.key, document.settings.method) == (model, method)
    assert (document.feature_names, document.target_name) == (features, target)
