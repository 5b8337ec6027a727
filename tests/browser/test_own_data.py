import io
from fractions import Fraction as F

import openpyxl
from playwright.sync_api import expect


def open_file(lab, name, content):
    lab.root.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_paste_is_explained_labelled_and_kept_exactly(open_lab, host):
    lab = open_lab().paste("Zeit\t<img onerror=x>\n1700000000\t1,5e-7\n1700000060\t\n1700000240\t4,25e-7\n")
    assert lab.data() == [(1700000000, F("1.5e-7")), (1700000240, F("4.25e-7"))]
    expect(lab.root).to_contain_text("Left out 1 row with an empty or NA value: row 3.")
    assert lab.root.locator("[data-plot] .title").all_text_contents() == [
        "Zeit − 1700000000",
        "<img onerror=x>, in units of 10⁻⁷",
    ]
    assert lab.key(lab.points.first, "ArrowUp", "ArrowRight").data()[0] == (1700000001, F("1.6e-7"))
    lab.root.locator("[data-slot=results] .exact summary").first.click()
    expect(lab.shown("intercept")).to_contain_text(str(-lab.value("intercept")))
    expect(lab.root.locator("img")).to_have_count(0)
    assert not [name for name, _ in host.sent if name.endswith((".whl", "stdlib.zip"))]


def test_choices_are_asked_for_and_a_failure_changes_nothing(open_lab):
    lab = open_lab()
    before = lab.data()
    expect(lab.paste("x,y\n1,2\n2,oops\n").root.get_by_role("alert")).to_contain_text("Row 3, column “y”: “oops”")
    lab.paste("a\tb\tc\n5\t1,500\t7\n6\t2,500\t9\n")
    lab.root.get_by_label("x column").select_option("c")
    lab.root.get_by_label("y column").select_option("b")
    expect(lab.root.get_by_role("alert")).to_contain_text("ambiguous")
    assert lab.ready().data() == before
    lab.root.get_by_label("decimal mark").select_option(".")
    assert lab.ready().data() == [(7, 1500), (9, 2500)]
    assert lab.click("Undo").data() == before
    lab.root.locator("textarea").fill("1 2\n3 5")
    assert lab.click("Fit these data").data() == [(1, 2), (3, 5)]


def test_files_are_opened_and_dropped(open_lab, host):
    lab = open_lab()
    for encoding, slope in (("utf-16", "2"), ("cp1252", "3")):
        open_file(lab, "a.csv", f"Größe;Gewicht\r\n0,5;1\r\n1,5;{1 + int(slope)}\r\n".encode(encoding))
        expect(lab.shown("slope")).to_have_text(slope)
        expect(lab.root.locator("[data-plot]")).to_contain_text("Größe")
    assert not [name for name, _ in host.sent if "openpyxl" in name]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["y", "x"], [0.1, 1], [0.8, 2]):
        book.active.append(row)
    book.save(file)
    host.refuse = "openpyxl"
    open_file(lab, "a.xlsx", file.getvalue())
    expect(lab.root).to_have_attribute("data-state", "error")
    host.refuse = ""
    assert lab.click("Retry").value("slope") == F(7, 10)
    dropped = lab.page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['0,0\\n1,9'], 'b.txt')); return d }"
    )
    lab.root.dispatch_event("drop", {"dataTransfer": dropped})
    expect(lab.shown("slope")).to_have_text("9")


def test_five_thousand_rows_and_no_more(open_lab):
    rows = "".join(f"{k},{3 * k + 1}\n" for k in range(5000))
    lab = open_lab().paste(rows)
    assert (lab.points.count(), lab.value("slope")) == (5000, 3)
    lab.type("Go to point", "4321")
    lab.type("y of point 4321", "0")
    lab.click("Next")
    expect(lab.root.locator(".pager")).to_contain_text("4,331–4,340 of 5,000")
    expect(lab.drawer("share").click("Copy link").root.get_by_role("alert")).to_contain_text("too long for a link")
    assert "#" not in lab.page.url
    lab.page.reload()
    assert lab.ready().data()[4320] == (4320, 0)
    expect(lab.paste(rows + "1,1\n").root.get_by_role("alert")).to_contain_text("limit of 5,000")
    assert lab.points.count() == 5000
