"""One frame of the lab: the contents of each slot."""

from __future__ import annotations

from functools import lru_cache

from lsqsite.lab import panels, plots, table
from lsqsite.lab.controls import button, complaint_at
from lsqsite.lab.scene import PAGE_ROWS, Scene
from lsqsite.lab.state import PRESETS, VIEWS, preset
from lsqsite.views import canvas
from lsqsite.views.markup import Html, tag
from lsqsite.views.numbers import brief, equals

_preset = lru_cache(preset)
_legend = lru_cache(maxsize=16)(canvas.legend)


def slots(scene: Scene, *, working: bool = True) -> dict[str, list[Html]]:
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
        **({"working": panels.working(scene)} if working else {}),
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
    return [*toggles, button("Whole table", "hide", pressed="table" not in hide, name="table")]


def _speech(scene: Scene) -> list[Html]:
    """What a screen reader says once a move has ended."""
    if scene.last_action == "select" and scene.fit.n > PAGE_ROWS:  # Its label gains the residual only now.
        return [tag("p", plots.point_words(scene, scene.state.point))]
    if scene.dragging or scene.last_action in ("", "pick", "select", "page", "turn", "export", "share", "show"):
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
