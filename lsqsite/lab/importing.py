"""A reader's own table on its way into the lab: what was understood, and what is still to choose."""

from __future__ import annotations

from binascii import a2b_base64
from contextlib import suppress
from functools import cached_property

from lsqsite.exact.errors import DataError, printable
from lsqsite.lab.actions import Action
from lsqsite.lab.controls import choice
from lsqsite.lab.state import LIMITS, State
from lsqsite.tables.choice import WhichColumns, choose_columns
from lsqsite.tables.mark import WhichMark
from lsqsite.tables.table import Table
from lsqsite.views.markup import Html, grid, tag


class Import:
    def __init__(self, action: Action) -> None:
        LIMITS.check_size(action.get("size", 0))
        self.table = Table(a2b_base64(action["file"]) if "file" in action else action["text"], LIMITS)
        self.chosen = {"x": "", "y": "", "mark": ""}
        self.said: list[str] = []
        self.ask_mark = False
        with suppress(WhichColumns):
            self.chosen["x"], self.chosen["y"] = map(str, choose_columns(self.table.layout))

    def choose(self, name: str, value: str) -> None:
        self.chosen[name] = value

    def read(self) -> State | None:
        """The data, or None while a choice is open."""
        self.said = []
        vars(self).pop("panel", None)
        if not (self.chosen["x"] and self.chosen["y"]):
            self.said = ["There are more than two columns of numbers. Choose x and y."]
            return None
        columns = [int(self.chosen[axis]) for axis in "xy"]
        try:
            reading = self.table.read(columns, self.chosen["mark"] or None)
        except WhichMark as error:
            self.ask_mark = True
            raise DataError(f"{error}. Choose it below") from None
        self.said = self.table.describe(reading)
        x_label, y_label = (self.table.layout.header[column] or axis for column, axis in zip(columns, "xy"))
        return State.of(reading.columns[0], reading.columns[1], x_label, y_label)

    @cached_property
    def panel(self) -> list[Html]:
        """Drawn once after each reading, and not on every frame of a drag."""
        layout = self.table.layout
        shown = range(len(layout.header))[:40]
        names = {str(column): printable(layout.name(column), 40) for column in sorted({*shown, *layout.numeric})}
        choices = [choice(f"{axis} column ", axis, {"": "choose…"} | names, self.chosen[axis]) for axis in "xy"]
        if self.ask_mark:
            marks = {"": "choose…", ".": "point, as in 1.5", ",": "comma, as in 1,5"}
            choices.append(choice("decimal mark ", "mark", marks, self.chosen["mark"]))
        preview = ([printable(row[column], 24) for column in shown] for row in layout.sample[:3])
        return [
            tag("p", " ".join(self.said), role="status"),
            tag("div", *choices, class_="fields"),
            grid([names[str(column)] for column in shown], preview),
        ]
