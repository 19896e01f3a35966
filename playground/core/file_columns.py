"""How the columns of a file became columns of numbers, so that another file can go the same way."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class FileColumn:
    name: str  # The user may have renamed it.
    heading: str  # What the file calls it
    unit: str = ""  # A percent or currency sign that its numbers had
    first_day: datetime | None = None  # Dates became the days since this one.
    categories: tuple[str, ...] = ()  # Each but the first became a column of 0 and 1.

    @property
    def made(self) -> tuple[str, ...]:
        """The names of the columns of numbers that it gives."""
        if not self.categories:
            return (self.name,)
        return tuple(f"{self.name} = {value}" for value in self.categories[1:])
