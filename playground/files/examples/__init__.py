"""Ready-made scenes. `catalogue` names them; `generated` and `published` make their points."""

from playground.files.examples.catalogue import Example, example, examples
from playground.files.examples.generated import first_scene

__all__ = ["Example", "example", "examples", "first_scene"]
