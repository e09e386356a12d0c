"""Keeping track of the titles and the outer bullets that each line of a sheet stands under."""

from dataclasses import dataclass, field

from rules.core.paste.items import Item
from rules.core.paste.markup import Line

_BELOW_TITLES = 10  # Markdown's titles have the depths 1 to 6.


@dataclass(eq=False)
class Part:
    """A line of a sheet as it was read, with the lines that stand under it."""

    line: Line
    parent: "Part | None" = None
    previous: "Part | None" = None  # under the same parent
    children: list["Part"] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # as it was typed
    is_title: bool = False
    header: str = ""  # of its table, as it was typed

    @property
    def is_whole(self) -> bool:
        return bool(self.items) and not self.unread

    @property
    def as_typed(self) -> list[str]:
        """The notes that keep all of it. A row needs its header."""
        return [*filter(None, [self.header]), self.line.typed]

    @property
    def above(self) -> list["Part"]:
        """What it stands under, the nearest first."""
        return [self.parent, *self.parent.above] if self.parent else []

    @property
    def label(self) -> str:
        return self.line.text.partition(":")[0].strip("| ")[:60]


class Outline:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self._root = Part(Line("", ""))
        self._open: list[tuple[int, Part]] = []  # each with its depth

    def add(self, line: Line, *, is_title: bool) -> Part:
        """Places the next line. A title that is not marked with a level ends at the next one."""
        depth = line.level or _BELOW_TITLES + 2 * line.indent
        if is_title and not line.level:
            depth -= 1
        while self._open and self._open[-1][0] >= depth:
            self._open.pop()
        parent = self._open[-1][1] if self._open else self._root
        if parent.is_title and not (parent.children or parent.line.level):
            self._end_with_its_list(parent, line)
        part = Part(line, parent, parent.children[-1] if parent.children else None)
        part.is_title = is_title
        parent.children.append(part)
        self.parts.append(part)
        self._open = [*self._open[-_BELOW_TITLES:], (depth, part)]
        return part

    def _end_with_its_list(self, title: Part, first: Line) -> None:
        """Makes a title above an indented list end where the indenting does."""
        if first.indent > title.line.indent:
            self._open[-1] = self._open[-1][0] + 1, title
