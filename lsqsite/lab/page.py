"""The lab's fixed skeleton, with its first frame in the slots."""

from __future__ import annotations

from lsqsite.lab.controls import button
from lsqsite.lab.frame import slots
from lsqsite.lab.scene import Scene
from lsqsite.lab.state import LIMITS
from lsqsite.views import canvas
from lsqsite.views.markup import Html, tag

_KEYS = "Arrow keys move the selected point. Page Up and Page Down select another, and Delete removes it."


def lab_html(scene: Scene, link: str, title: str, *, main: bool = False) -> Html:
    """A `main` lab keeps its state in the page's address."""
    filled = slots(scene)

    def slot(name: str, element: str = "div", **attributes: object) -> Html:
        return tag(element, *filled[name], data_slot=name, **attributes)

    def panels(*views: str) -> list[Html]:
        return [slot(f"panel-{view}", class_="panel") for view in views]

    layers = [slot("plot", "g", class_="computed"), slot("points", "g"), slot("overlay", "g")]
    steps = " ".join(f"{float(axis.step / axis.span):.6f}" for axis in scene.state.axes)
    area = canvas.area(layers, role="group", aria_label=f"The data and the line. {_KEYS}", data_plot=steps)
    plots = [
        tag("div", area, class_="plot"),
        slot("residual-plot", class_="computed"),
        slot("legend", "ul", class_="legend"),
        _status(),
    ]
    heading = tag("p", "Best fit ŷ = a + bx", class_="panel-title")
    table = tag("table", slot("head", "thead"), slot("rows", "tbody"), class_="numbers")
    side = [
        *panels("projection", "map", "guess"),
        tag("div", heading, slot("form", class_="scripted"), class_="panel-head"),
        slot("results", "dl", class_="facts computed"),
        slot("notes", class_="notes computed"),
        *panels("origin", "influence", "predict", "curve"),
        tag(
            "div",
            tag("div", table, class_="scrolls"),
            slot("pager", class_="buttons pager scripted"),
            class_="lab-data",
        ),
    ]
    drawers = [
        slot("tools", class_="buttons"),
        _drawer("views", "More views", slot("views", class_="buttons")),
        _drawer("import", "Use your own data", *_import_controls(), slot("import-message"), slot("import")),
        _drawer("share", "Share and save", *_share_controls(), slot("share-message")),
    ]
    return tag(
        "section",
        slot("presets", class_="buttons scripted", role="group", aria_label="Presets"),
        slot("message"),
        tag("div", *plots, class_="lab-plots"),
        tag("div", *side, class_="lab-side"),
        tag("div", *drawers, class_="lab-drawers scripted"),
        slot("working", class_="working computed"),
        slot("speech", class_="unseen", aria_live="polite", aria_atomic="true"),
        class_="lab",
        id=scene.name,
        aria_label=title,
        data_lab=link,
        data_state="static",
        data_main=main,
    )


def _status() -> Html:
    return tag(
        "div",
        tag("span", "Drag a point, or type its x and y.", role="status", data_status=True),
        tag("progress", max=1, value=0, aria_label="Loading Python", hidden=True),
        tag("button", "Retry", type="button", data_retry=True, hidden=True),
        class_="lab-status scripted",
    )


def _drawer(name: str, summary: str, *contents: Html) -> Html:
    return tag("details", tag("summary", summary), *contents, class_="drawer", data_drawer=name)


def _import_controls() -> list[Html]:
    paste = tag("textarea", rows=4, data_paste=True, spellcheck="false")
    file = tag("input", type="file", data_file=LIMITS.megabytes * 10**6, class_="unseen")
    return [
        tag("label", "Paste cells from a spreadsheet, or type one point on each line", paste),
        tag(
            "div",
            tag("button", "Fit these data", type="button", data_use_pasted=True),
            tag("label", "Open a file", file, class_="file"),
            class_="buttons",
        ),
        tag(
            "p",
            f"You can also drop a CSV, text or .xlsx file here. Up to {LIMITS.rows:,} rows; they stay in your browser.",
        ),
    ]


def _share_controls() -> list[Html]:
    saves = {"csv": "Save table (CSV)", "svg": "Save figure (SVG)", "py": "Save program (Python)"}
    buttons = [button("Copy link", "share"), *(button(label, "export", format=kind) for kind, label in saves.items())]
    return [tag("div", *buttons, class_="buttons"), tag("p", role="status", data_shared=True)]
