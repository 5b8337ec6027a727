"""The lab as a whole: its fixed skeleton, and the slots in it that each frame fills."""

from __future__ import annotations

from functools import lru_cache

from lsqsite.lab import panels, plots, table
from lsqsite.lab.controls import button, complaint_at
from lsqsite.lab.scene import Scene
from lsqsite.lab.state import LIMITS, PRESETS, VIEWS, preset
from lsqsite.views import canvas
from lsqsite.views.markup import Html, tag
from lsqsite.views.numbers import brief, equals

_preset = lru_cache(preset)
_legend = lru_cache(maxsize=16)(canvas.legend)


def slots(scene: Scene) -> dict[str, list[Html]]:
    """Each slot is a list of single elements, so that the page can be sent just those that changed."""
    state = scene.state
    drawn = plots.main_plot(scene)
    return {
        "presets": _presets(scene),
        "message": complaint_at(scene, "top"),
        "plot": drawn.layers(),
        "points": plots.points(scene),
        "overlay": plots.overlay(scene),
        "legend": _legend(tuple(drawn.keys)),
        "residual-plot": plots.residual_plot(scene),
        "results": panels.results(scene),
        "form": [button("Decimals", "show", pressed="decimals" in state.show, name="decimals")],
        "notes": panels.notes(scene),
        **{f"panel-{view}": panels.panel(scene, view) for view in panels.PANEL_NAMES},
        "head": table.head(scene),
        "rows": table.rows(scene),
        "pager": table.pager(scene),
        "tools": _tools(scene),
        "views": _views(state.show, state.hide),
        "working": panels.working(scene),
        "import-message": complaint_at(scene, "import"),
        "import": scene.imported,
        "share-message": complaint_at(scene, "share"),
        "speech": _speech(scene),
    }


def _presets(scene: Scene) -> list[Html]:
    data = scene.state[:2]
    offered = PRESETS if scene.presets else {}
    return [
        button(name.replace("-", " ").capitalize(), "preset", pressed=data == _preset(name)[:2], name=name)
        for name in offered
    ]


def _tools(scene: Scene) -> list[Html]:
    return [
        button("Add point", "add"),
        button(f"Remove point {scene.state.point + 1}", "remove", enabled=scene.fit.n > 1),
        button("Fit view", "fit-view"),
        button("Undo", "undo", enabled=scene.can_undo),
        button("Redo", "redo", enabled=scene.can_redo),
        button("Reset", "reset"),
        *complaint_at(scene, "tools"),
    ]


@lru_cache(maxsize=16)
def _views(show: frozenset[str], hide: frozenset[str]) -> list[Html]:
    toggles = [button(label, "show", pressed=name in show, name=name) for name, label in VIEWS.items()]
    return [*toggles, button("Table", "hide", pressed="table" not in hide, name="table")]


def _speech(scene: Scene) -> list[Html]:
    """What a screen reader says once a move has ended."""
    if scene.dragging or scene.last_action in ("", "draw", "select", "page", "turn", "export", "share", "show"):
        return []
    state, fit = scene.state, scene.fit
    said = []
    if scene.last_action in ("point", "add", "go"):
        said.append(plots.point_words(scene, state.point))
    if scene.has_guess:
        a, b = map(brief, state.guess)
        said.append(f"{plots.guess_label(scene).capitalize()}: intercept {a}, slope {b}, RSS {brief(scene.trial.rss)}")
    if scene.revealed:
        named = (("slope", fit.slope), ("intercept", fit.intercept), ("RSS", fit.rss))
        said.append("Best fit: " + ", ".join(equals(name, brief(value)) for name, value in named))
    if scene.last_action == "predict" and scene.revealed and state.at is not None:
        outside = ", an extrapolation" * plots.is_extrapolation(scene, state.at)
        said = [equals("The prediction", brief(fit.predict(state.at))) + outside]
    return [tag("p", ". ".join(said) + ".")]


def lab_html(scene: Scene, link: str, title: str, *, main: bool = False) -> Html:
    """The first frame, complete, for the built page. A `main` lab keeps its state in the page's address."""
    filled = slots(scene)

    def slot(name: str, element: str = "div", **attributes: object) -> Html:
        return tag(element, *filled[name], data_slot=name, **attributes)

    def drawer(name: str, summary: str, *contents: Html) -> Html:
        return tag("details", tag("summary", summary), *contents, class_="drawer", data_drawer=name)

    layers = [slot("plot", "g", class_="computed"), slot("points", "g"), slot("overlay", "g")]
    keys = "Arrow keys move the selected point. Page Up and Page Down select another, and Delete removes it."
    status = tag(
        "div",
        tag("span", "Drag a point, or select it and use the arrow keys.", role="status", data_status=True),
        tag("progress", max=1, value=0, aria_label="Loading Python", hidden=True),
        tag("button", "Retry", type="button", data_retry=True, hidden=True),
        class_="lab-status scripted",
    )
    return tag(
        "section",
        slot("presets", class_="buttons scripted", role="group", aria_label="Presets"),
        slot("message"),
        tag(
            "div",
            tag(
                "div",
                canvas.area(layers, role="group", aria_label=f"The data and the line. {keys}", data_plot=True),
                class_="plot",
            ),
            slot("residual-plot", class_="computed"),
            slot("legend", "ul", class_="legend"),
            status,
            class_="lab-plots",
        ),
        tag(
            "div",
            *(slot(f"panel-{view}", class_="panel") for view in ("projection", "map", "guess")),
            tag(
                "div",
                tag("p", "Best fit ŷ = a + bx", class_="panel-title"),
                slot("form", class_="scripted"),
                class_="panel-head",
            ),
            slot("results", "dl", class_="facts computed"),
            slot("notes", class_="notes computed"),
            *(slot(f"panel-{view}", class_="panel") for view in ("origin", "influence", "predict", "curve")),
            class_="lab-side",
        ),
        tag(
            "div",
            tag("table", slot("head", "thead"), slot("rows", "tbody"), class_="numbers"),
            slot("pager", class_="buttons pager scripted"),
            slot("tools", class_="buttons scripted"),
            class_="lab-data",
        ),
        tag(
            "div",
            drawer("views", "More views", slot("views", class_="buttons")),
            drawer("import", "Use your own data", *_import_controls(), slot("import-message"), slot("import")),
            drawer("share", "Share and save", *_share_controls(), slot("share-message")),
            class_="lab-drawers scripted",
        ),
        slot("working", class_="working computed"),
        slot("speech", class_="unseen", aria_live="polite", aria_atomic="true"),
        class_="lab",
        id=scene.name,
        aria_label=title,
        data_lab=link,
        data_state="static",
        data_main=main,
    )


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
