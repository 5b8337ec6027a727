"""Selecting, moving, adding and removing points, and getting Python there to fit them."""

import random
from fractions import Fraction as F

import pytest
from playwright.sync_api import Error, expect

from scripts.hosting import SAVE_DATA
from tests.browser.driver import Lab
from tests.support import ROOT, reference_fit

NOISY = [(-3, -1), (-1, 0), (0, 1), (1, 2), (3, 3)]
ALL_IDLE_WORK = """async () => {
    const { whenIdle } = await import(new URL("idle.js", document.querySelector("[src$='/book.js']").src));
    await new Promise(whenIdle);
}"""
MOVED = [*NOISY[:3], (F(3, 2), F(1, 2)), NOISY[4]]


def test_mouse_keys_and_typing_give_the_same_exact_fit(open_lab):
    lab = open_lab()
    assert (lab.data(), lab.value("slope"), lab.value("rss")) == (NOISY, F(7, 10), F(1, 5))
    ticks = lab.root.locator(".tick").all_text_contents()
    lab.drag(lab.points.nth(3), *lab.pixels(0.5, -1.5), release=False).ready()
    assert (lab.data(), lab.root.locator(".tick").all_text_contents()) == (MOVED, ticks)
    lab.page.mouse.up()
    lab.ready().assert_exact()
    expect(lab.root.locator("[aria-live]")).to_contain_text("Point 4: x 1.5, y 0.5, residual −")

    lab.click("Reset").key(lab.points.nth(3), *["ArrowRight"] * 5, *["ArrowDown"] * 5, "Shift+ArrowDown")
    assert lab.data() == MOVED
    expect(lab.points.nth(3)).to_be_focused()

    lab.click("Reset").type("x of point 4", "1,5")
    expect(lab.type("y of point 4", "1/2")).to_be_focused()
    assert lab.data() == MOVED


def test_touch_moves_a_point_and_the_page_still_scrolls(open_lab):
    lab = open_lab(phone=True)
    lab.swipe(*lab.center(lab.points.nth(3)), *lab.pixels(0.5, -1.5)).ready()
    assert (lab.data(), lab.page.evaluate("scrollY")) == (MOVED, 0)
    x, y = lab.center(lab.points.nth(0))
    lab.swipe(x + 150, y + 10, 0, -120)
    lab.page.wait_for_function("scrollY > 50")
    assert lab.data() == MOVED
    lab.button("Add point").tap()
    expect(lab.points).to_have_count(6)
    lab.button("Remove point 6").tap()
    expect(lab.points).to_have_count(5)


def test_a_bad_cell_is_explained_beside_it_and_changes_nothing(open_lab):
    lab = open_lab()
    box = lab.root.get_by_label("y of point 2", exact=True)
    box.fill("<b>two")
    box.press("Tab")
    expect(box).to_have_accessible_description("“<b>two” is not a number. Type one such as 2.5 or 7/10.")
    expect(box).to_have_value("<b>two")
    assert lab.ready().data() == NOISY
    lab.type("y of point 3", "1")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(lab.type("y of point 2", "0")).not_to_have_attribute("aria-invalid", "true")


def test_points_in_one_place_can_each_be_reached(open_lab):
    lab = open_lab("x=1,1,1,3&y=2,2,2,5")
    for index in (1, 2, 0, 1):
        lab.page.mouse.click(*lab.center(lab.points.first), delay=20)
        expect(lab.points.nth(index)).to_have_attribute("aria-current", "true")
    lab.drag(lab.points.first, 0, -60).ready()
    assert [y > 2 for _, y in lab.data()] == [False, True, False, True]
    lab.key(lab.points.nth(1), "PageDown")
    expect(lab.points.nth(2)).to_be_focused()


def test_presets_and_what_the_data_leave_open(open_lab):
    lab = open_lab()
    assert lab.click("Noiseless").value("rss") == 0
    assert lab.click("Outlier").value("slope") == F(-1, 5)
    expect(lab.click("Constant y").root.locator(".notes")).to_contain_text("correlation and R² are undefined")
    lab.click("Equal x").assert_exact()
    expect(lab.root.locator(".notes")).to_contain_text("Only a + b·x₀ = 1 is fixed")
    expect(lab.root.locator("[data-plot] .line")).to_have_count(0)
    expect(lab.root.locator("[data-plot] .fixed")).to_have_count(1)
    assert lab.root.locator("td.residual").all_inner_texts() == ["−2", "−1", "0", "1", "2"]
    assert lab.click("Undo", "Undo").value("slope") == F(-1, 5)
    assert lab.click("Redo", "Add point", "Reset").data() == [(x, 2) for x, _ in NOISY]


def test_decimals_are_marked_when_rounded(open_lab):
    lab = open_lab("x=0,1,2&y=0,0,1e-9")
    assert [lab.shown(name).inner_text() for name in ("slope", "intercept")] == ["5e−10", "≈\xa0−1.667e−10"]


def test_adding_removing_undoing_and_fitting_the_view(open_lab):
    lab = open_lab()
    x, y = lab.center(lab.points.nth(2))
    across, down = lab.pixels(-2, 2)
    lab.page.mouse.dblclick(x + across, y + down)
    assert lab.ready().data() == [*NOISY, (-2, 3)]
    lab.drag(lab.points.last, 80, 40, steps=20).ready()
    assert lab.key(lab.points.last, "Control+z").data() == [*NOISY, (-2, 3)]
    assert lab.key(lab.points.last, "Delete", "Delete").data()[:4] == NOISY[:4]
    expect(lab.root.locator("[data-point]:focus")).to_have_count(1)
    assert "view=" in lab.key(lab.points.first, "Delete").page.url
    assert "view=" not in lab.click("Fit view").page.url


def test_a_seeded_sequence_of_actions_always_leaves_the_exact_fit(open_lab):
    lab, chance = open_lab("show=squares,residuals,map,origin,influence,working").tab("Data"), random.Random(0)
    for _ in range(60):
        index = chance.randrange(lab.points.count())
        match chance.randrange(5):
            case 0:
                lab.drag(lab.points.nth(index), chance.uniform(-200, 200), chance.uniform(-150, 150)).ready()
            case 1:
                lab.key(
                    lab.points.nth(index), *chance.choices(["ArrowUp", "ArrowLeft", "Shift+ArrowRight", "Delete"], k=2)
                )
            case 2:
                lab.key(lab.points.nth(index)).type(
                    f"y of point {index + 1}", chance.choice(["1/3", "-7.25", "x", "40"])
                )
            case 3:
                lab.button(chance.choice(["Undo", "Redo", "Add point", "Add point"])).click(force=True)
            case 4:
                lab.click(chance.choice(["Equal x", "Constant y", "Outlier", "Fit view"]))
        lab.ready().assert_exact()


def test_a_drag_before_python_is_ready_shows_at_once_and_is_kept(visit, host):
    host.open.clear()
    lab = Lab(visit("lab/"))
    expect(lab.root).to_have_attribute("data-state", "loading")
    expect(lab.root.get_by_role("progressbar")).to_be_visible()
    (x, y), (across, down) = lab.center(lab.points.nth(3)), lab.pixels(0.5, -1.4)
    lab.drag(lab.points.nth(3), across, down, steps=40)
    lab.page.keyboard.press("ArrowDown")
    across, down = lab.pixels(0.5, -1.5)
    now = lab.center(lab.points.nth(3))
    assert abs(now[0] - x - across) + abs(now[1] - y - down) < 2
    expect(lab.root.locator("[data-slot=results]")).to_have_css("opacity", "0.35")
    host.open.set()
    assert lab.ready().data() == MOVED
    expect(lab.root.locator("[data-slot=results]")).to_have_css("opacity", "1")


def test_fast_input_is_merged_and_the_last_position_wins(open_lab):
    lab = open_lab()
    lab.drag(lab.points.nth(3), 10, 10, release=False).ready()
    x, y = lab.center(lab.points.nth(2))
    across, down = lab.pixels(1.5, -0.5)
    sent = lab.page.evaluate(
        """async ([x, y]) => {
            let actions = 0;
            const post = Worker.prototype.postMessage;
            Worker.prototype.postMessage = function (message) {
                actions += JSON.parse(message.ask).actions.length;
                post.call(this, message);
            };
            for (let k = 500; k >= 0; k--)
                dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX: x - k, clientY: y }));
            await new Promise((done) => setTimeout(done, 200));
            return actions;
        }""",
        [x + across, y + down],
    )
    assert 1 <= sent <= 2
    assert lab.ready().data() == MOVED


def test_a_failed_load_keeps_the_picture_and_offers_a_retry(visit, host):
    for file in (".wasm", "library.bin", "/worker.js"):
        host.refuse = file
        lab = Lab(visit("lab/"))
        expect(lab.root).to_have_attribute("data-state", "error")
        expect(lab.root).to_contain_text("Python could not load")
        lab.drag(lab.points.nth(3), *lab.pixels(0.5, -1.5))
        host.refuse = ""
        assert lab.click("Retry").data() == MOVED


def runtime_files(host):
    return sorted(name.rpartition("/")[2] for name, _ in host.sent if "runtime" in name)


def test_python_starts_while_the_reader_reads_and_only_after_the_text(visit, host):
    page = visit("residuals/")
    first, second = Lab(page).ready(), Lab(page, 1).ready()
    expect(first.root).not_to_be_in_viewport()
    assert page.evaluate("scrollY") == 0
    names = [name for name, _ in host.sent]
    before_python = " ".join(names[: next(place for place, name in enumerate(names) if "runtime" in name)])
    assert all(name in before_python for name in ("book.css", "text.woff2", "math.woff2", "bundle."))
    second.key(second.points.first, "ArrowUp").assert_exact()
    assert (first.data(), second.data()[0]) == (NOISY, (-2, F(11, 10)))
    assert len([worker for worker in page.workers if worker.url.endswith("/worker.js")]) == 1


def test_a_reader_who_saves_data_gets_python_only_near_a_lab(visit, host):
    page = visit("residuals/", before=SAVE_DATA, service_workers="allow")
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "partly")
    page.evaluate(ALL_IDLE_WORK)
    expect(Lab(page).root).to_have_attribute("data-state", "static")
    assert runtime_files(host) == []
    Lab(page).root.scroll_into_view_if_needed()
    Lab(page).ready()
    assert {"library.bin", "pyodide.asm.wasm"} <= set(runtime_files(host))


def test_the_lab_starts_from_its_library_and_no_part_needs_the_whole_standard_library(open_lab, host):
    lab = open_lab()
    lab.key(lab.points.first, "ArrowUp").assert_exact()
    assert runtime_files(host) == ["library.bin", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide.mjs"]
    (worker,) = (worker for worker in lab.page.workers if worker.url.endswith("/worker.js"))

    def python(code):
        return worker.evaluate("code => pyodide.runPython(code)", code)

    host.refuse = "encodings.bin"
    with pytest.raises(Error, match="could not be downloaded"):
        python("b'\\xb9'.decode('cp1250')")
    host.refuse = ""
    assert python("b'\\xb9'.decode('cp1250')") == "ą"
    for package in ("exercises", "inference", "solver", "tables", "lab", "views", "models", "exact"):
        for file in sorted((ROOT / "lsqsite" / package).rglob("[!_]*.py")):
            python(f"import {'.'.join(file.relative_to(ROOT).with_suffix('').parts)}")
    assert python("import mpmath; float(mpmath.betainc(1, 1, 0, 0.25))") == 0.25
    fetched = runtime_files(host)
    assert {"exercises.bin", "inference.bin", "solver.bin", "tables.bin"} <= set(fetched)
    assert len(fetched) == len(set(fetched)) and not [name for name in fetched if name.endswith((".zip", ".whl"))]


def test_a_chapters_buttons_set_its_lab_up_and_a_reload_keeps_it(visit):
    page = visit("residuals/")
    page.get_by_role("button", name="Set up the outlier").click()
    lab = Lab(page).ready()
    expect(lab.points.last).to_be_focused()
    expect(lab.points.last).to_be_in_viewport()
    expect(lab.root.locator("[data-task-text]")).to_be_in_viewport()
    lab.button("Back to the text").click()
    expect(page.get_by_role("button", name="Set up the outlier")).to_be_in_viewport()
    page.reload()
    lab.root.scroll_into_view_if_needed()
    assert lab.ready().data()[-1] == (3, -3)
    assert lab.click("Reset").data() == NOISY


def test_on_a_slow_device_the_table_catches_up_while_the_point_is_still_held(open_lab):
    lab = open_lab("x=0,1,2,3&y=1,2,2,4")
    lab.page.context.new_cdp_session(lab.page).send("Emulation.setCPUThrottlingRate", {"rate": 10})
    lab.drag(lab.points.nth(1), *lab.pixels(1, 1), release=False, steps=8).ready()
    x, y = zip(*lab.data())
    assert (x[1], y[1]) != (1, 2)
    residuals = lab.root.locator("td.residual")
    for row, residual in enumerate(reference_fit(x, y).residuals):
        expect(residuals.nth(row)).to_contain_text(str(residual).replace("-", "−"))


def test_working_that_is_scrolled_into_sight_during_a_drag_is_up_to_date(open_lab):
    lab = open_lab("x=0,1,2,3&y=1,2,2,4&show=working")
    last_route = lab.root.locator(".working").last
    expect(last_route).not_to_be_in_viewport()
    lab.drag(lab.points.nth(1), *lab.pixels(1, 1), release=False, steps=8).ready()
    x, y = zip(*lab.data())
    rss = reference_fit(x, y).rss
    assert (x[1], y[1]) != (1, 2) and rss.denominator > 1
    last_route.evaluate("part => part.scrollIntoView()")
    expect(last_route.locator(".formulas").first.locator("mfrac").last).to_have_text(
        f"{rss.numerator}{rss.denominator}"
    )
