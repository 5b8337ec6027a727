"""Where two readings are plausible, the reader asks, and each answer that it offers gives that reading."""

import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsqsite.tables.dialect import Unsettled
from tests.tables.support import open_table, read, values, workbook

BODY = "A,1,2\nB,2,4\nC,3,7\nD,5,8\n"
X = [1, 2, 3, 5]
LOADS, STRETCHES = [1, 2, 4, 7, 9], ["2.1", "3.9", "8.4", "13.8", "18.5"]
BARE = "".join(f"{x},{y}\n" for x, y in zip(LOADS, STRETCHES))


def labelled(labels="A|B|C|D|E"):
    return "".join(f"{label},{row}\n" for label, row in zip(labels.split("|"), BARE.split()))


LETTERED, NAMED = labelled(), labelled("Ann|Bob|Cy|Di|Ed")


def hide_row_3(sheet):
    sheet.row_dimensions[3].hidden = True


def add_second_table(sheet):
    other = sheet.parent.create_sheet("Run 2")
    for k in (7, 8, 9):
        other.append([k, k * k])


@pytest.mark.parametrize(
    ("source", "cause", "x_by_answer"),
    [
        ("name,10,20\n" + BODY, "could be the header", [X, [10, *X]]),
        (",10,20\n" + BODY, "could be the header", [X, [10, *X]]),
        ("2000,2010\n1,2\n2,5", "could be the header", [[1, 2], [2000, 1, 2]]),
        ("0,1\n.5,.5\n1.5,.7\n2.5,.8\n3.5,1.1", "could be the header", [[0.5, 1.5, 2.5, 3.5], [0, 0.5, 1.5, 2.5, 3.5]]),
        ("id,a,b\nblank,none,ND\n" + BODY, "row 2 has “none, ND”", [X, X, X]),
        ("id,a,b\n" + BODY + "Summe,11,21\n", "row 6 is labelled", [X, [*X, 11]]),
        ("id,a,b\nGrand Total,12,25\n" + BODY, "row 2 is labelled", [X, [12, *X]]),
        ("id,a,b\n" + BODY + "Min,1,2\nMax,5,8\n", "rows 6-7", [X, [*X, 1, 5]]),
        ("id,a,b\n" + BODY + "Std. Dev.,2,3\n", "row 6", [X, [*X, 2]]),
        ("id,a,b\nA,1,2\nSubtotal,1,2\nB,2,4\nC,3,7\nSubtotal,5,11", "rows 3, 6", [[1, 2, 3], [1, 1, 2, 3, 5]]),
        ("id,a,b\n" + BODY + ",11,21\n", "row 6 holds the total", [X, [*X, 11]]),
        ("id,a,b\nWorld,11,21\n" + BODY, "row 2 holds the total", [X, [11, *X]]),
        ("id,a,b\n" + BODY + "x̄,2.8,5.3\n", "row 6 holds the mean", [X, [*X, F("2.8")]]),
        ("a,b\n1,315.2\n2,-99.99\n3,421\n", "-99.99 in row 3", [[1, 3], [1, 2, 3]]),
        ("a,b\n1,31\n2,999\n3,45\n4,999", "999 in rows 3, 5", [[1, 3], [1, 2, 3, 4]]),
        ("a,b\n1,-3.5\n2,-9999.0\n3,4.5\n", "-9999 in row 3", [[1, 3], [1, 2, 3]]),
        ("a,b\n1,102\n2,104\n3,-1\n4,108\n", "-1 in row 4", [[1, 2, 4], [1, 2, 3, 4]]),
        ("a,b\n1,36.6\n2,0\n3,37.1\n4,38.2\n", "0 in row 3", [[1, 3, 4], [1, 2, 3, 4]]),
        ("x\ty\n7\t1\t2\n3\t2\t5\n", "one more cell", [[1, 2], [7, 3]]),
        ("Sale price\n1,200\n2,500\n", "second column", [[1, 2]]),
        ("t;d\n0,5;1.200,25\xa0€\n2;-3,00 €\n4;7,00 €".encode("cp1252"), "“1.200,25", [[0.5, 2, 4]]),
        ("x,y\n1,2\n2,ND\n3,4", "“ND”", [[1, 3], [1, 3]]),
        ("t,y\n01/02/2024,1\n01/03/2024,2", "which order", [[0, 29], [0, 1]]),
        ("t,y\n24-02-27,1\n24-02-28,2", "which order", [[0, 365], [0, 1]]),
        ("t,y\n1/30,1\n1/31,2\n2/1,3", "dates or fractions", [[0, 1, 2], [F(1, 30), F(1, 31), 2]]),
        ("t,y\n1/14,1\n1/15,2\n1/16,3", "dates or fractions", [[0, 1, 2], [F(1, 14), F(1, 15), F(1, 16)]]),
        ("t,y\n11/2023,2\n12/2023,4", "dates or fractions", [[0, 30], [F(11, 2023), F(12, 2023)]]),
        ("t,y\n20240131,2\n20240201,4", "dates or numbers", [[0, 1], [20240131, 20240201]]),
        ("date,y\n27 Feb,2\n2 Mar,4", "end of February", [[0, 4], [0, 3]]),
        ("date,y\n12/30,2\n12/31,4\n1/2,5", "New Year", [[0, 1, 3], None]),
        ("t,y\n0:00,2\n1:30,4", "hours or minutes", [[0, F(1, 16)], [0, F(1, 960)]]),
        ("t,y\n22:00:00,2\n23:00:00,4\n01:00:00,5", "midnight", [[0, F(1, 24), F(1, 8)], [F(7, 8), F(11, 12), 0]]),
        ("0,1\n" + BARE, "could be the header", [LOADS, [0, *LOADS]]),
        ("Wavelength,450,600\n" + NAMED, "could be the header", [LOADS, [450, *LOADS]]),
        ("Pupil,1,2\n" + NAMED, "could be the header", [LOADS, [1, *LOADS]]),
        ("Bed,3,8\n" + LETTERED, "could be the header", [LOADS, [3, *LOADS]]),
        ("Plant,10%,20%\n" + NAMED, "could be the header", [LOADS, None]),
        ("Town,2010,2020\nAyr,1500,1620\nEly,1980,2050", "could be the header", [[1500, 1980], [2010, 1500, 1980]]),
        ("id,a,b\n,1000,1000\n" + NAMED, "part of the header", [LOADS, [1000, *LOADS]]),
        ("lat,lon\n52.52,13.42\n\ntime,temp\n" + BARE, "another table", [LOADS]),
        ("a,b\n" + BARE + "\na,b\n3,5\n6,9", "another table", [[3, 6], [*LOADS, 3, 6], LOADS]),
        ("a,b\n" + BARE + "\nslope,2.03\nintercept,0.01", "“slope”", [LOADS]),
        ("a,b\n" + BARE + "\n23,46.7\n4.6,9.34", "rows 8-9", [LOADS, [*LOADS, 23, F("4.6")]]),
        ("t,y\n08/09,2\n09/10,4", "pairs of years", [[2008, 2009], [0, 31], [0, 32], [F(8, 9), F(9, 10)]]),
        ("week,y\n202301,2\n202302,4", "dates or numbers", [[0, 31], [202301, 202302]]),
        ("date,y\n231228,2\n231230,4", "which order", [[0, 730], [0, 2]]),
        ("time,y\n0930,2\n1000,4", "times or numbers", [[0, F(1, 48)], [930, 1000]]),
        ("time,y\n930,2\n1000,4\n1030,5", "times or numbers", [[0, F(1, 48), F(1, 24)], [930, 1000, 1030]]),
        ("lap time,y\n6:10,2\n7:10,4", "hours or minutes", [[0, F(1, 24)], [0, F(1, 1440)]]),
        ("clock,y\n11:00,2\n12:00,4\n1:00,5", "noon", [[0, F(1, 24), F(1, 12)], [F(10, 24), F(11, 24), 0]]),
        (workbook(["a", "b"], [1, 2], [2, 3], [3, 5], edit=hide_row_3), "hides row 3", [[1, 3], [1, 2, 3]]),
        (workbook([1, 2], [2, 3], [3, 5], edit=add_second_table), "2 sheets", [[1, 2, 3], [7, 8, 9]]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_each_answer_gives_its_reading(source, cause, x_by_answer):
    with pytest.raises(Unsettled, match=cause) as asked:
        read(source)
    for answer, x in zip(asked.value.answers, x_by_answer, strict=True):
        assert x is None or values(source, **{answer.option: answer.text})[0] == x


@pytest.mark.parametrize("body", ["5,0\n25,40.1\n26,42\n27,44.1\n", "0,0\n10,9.1\n20,9.8\n30,10.2\n"])
def test_a_zero_on_the_line_or_at_the_origin_is_a_value(body):
    assert values("x,y\n" + body)[1][0] == 0


@given(
    st.integers(-5, 2020),
    st.sampled_from([1, 2, 5, F(1, 2)]),
    st.lists(st.integers(0, 98), min_size=3, max_size=30),
    st.sampled_from(["x,y\n", "year,score\n"]),
)
def test_clean_files_get_no_question(start, step, scores, header):
    x = [start + step * k for k in range(len(scores))]
    text = header + "".join(f"{float(u):g},{v}\n" for u, v in zip(x, scores))
    assert values(text) == [x, scores]


@pytest.mark.parametrize(
    ("body", "closing"),
    [
        *(
            (NAMED, closing)
            for closing in (
                "Averages,4.6,9.3",
                "Ave.,4.6,9.3",
                "Gemiddelde,4.6,9.3",
                "National average,5.2,10.1",
                "Std. error,1.5,3.1",
                "SD,3.4,6.8",
                "n,5,5",
                "Max,9,18.5",
                "World,23,46.8",
                "Total (excluding overseas territories and others),22,45",
                "Slope,2.03,0.01",
                ",23,46.7\n,4.6,9.34",
                "Mean,4.6,9.34\nSD,3.4,6.8\nCV,73,73",
                "count,5,5\nmean,4.6,9.34\nstd,3.4,6.8\nmin,1,2.1\n25%,2,3.9\n50%,4,8.4\n75%,7,13.8\nmax,9,18.5",
            )
        ),
        (LETTERED, "Uncertainty,0.5,0.1"),
        (LETTERED, "Everywhere,30,60"),
    ],
    ids=lambda text: text[:12],
)
def test_closing_summaries_are_offered_all_at_once(body, closing):
    source = f"name,a,b\n{body}{closing}"
    with pytest.raises(Unsettled) as asked:
        read(source)
    skip, keep = asked.value.answers
    assert values(source, skip=skip.text)[0] == LOADS
    assert len(read(source, keep=keep.text).rows) == source.count("\n")


def test_the_summaries_of_each_group_are_offered_and_its_rows_are_not():
    source = "id,a,b\nAl,1,2\nBo,3,8\nAverage,2,5\nSD,1.4,4.2\nCy,4,9\nDi,8,11\nAverage,6,10\nSD,2.8,1.4"
    with pytest.raises(Unsettled) as asked:
        read(source)
    assert str(asked.value.rows) == "4-5,8-9"


@pytest.mark.parametrize("marker", ["-999.25", "-9998", "-8888", "9.96921e+36", "-9.99"])
def test_a_marker_for_a_missing_value_is_asked_about(marker):
    source = f"a,b\n3,{marker}\n{BARE}"
    with pytest.raises(Unsettled, match="marker") as asked:
        read(source)
    assert values(source, missing=asked.value.answers[0].text)[0] == LOADS


def test_nines_on_the_trend_are_a_value_unless_they_fill_the_row():
    assert values("qty,price\n1,99\n2,199\n3,299\n10,999")[1] == [99, 199, 299, 999]
    with pytest.raises(Unsettled, match="marker"):
        read("a,b\n1,1\n2,2\n-999,-999\n3,3")


def test_a_time_beside_the_date_is_not_dropped_in_silence():
    source = "date,time,v\n2024-01-01,06:00,1\n2024-01-01,18:00,2\n2024-01-02,06:00,4\n"
    for x in (0, 1):
        with pytest.raises(Unsettled, match="two columns"):
            open_table(source).read([x, 2])
        assert list(open_table(source, dates="joined").read([x, 2]).columns[0]) == [0, F(1, 2), 1]
    assert list(open_table(source, dates="apart").read([0, 2]).columns[0]) == [0, 0, 1]


@pytest.mark.parametrize(
    "labels",
    [
        "Ann|Dev|Max|Min|Ed",
        "Jaws|Total Recall|Mean Girls|Up|Heat",
        "Mean Girls|Jaws|Up|Heat|Total Recall",
        "Poor|Below average|Average|Good|Great",
        "NW|NE|SW|S|SE",
        "Tech|Energy|Retail|Banks|Media",
        "first|mean of two|third|fourth|fifth",
    ],
)
def test_a_label_on_a_row_that_is_no_statistic_gets_no_question(labels):
    assert values("name,a,b\n" + labelled(labels))[0] == LOADS


def test_noisy_lines_get_no_question():
    draw = random.Random(1)
    for _ in range(200):
        x = [draw.randint(1, 200) for _ in range(draw.randint(4, 25))]
        rows = (f"S{at},{each},{5 + 2 * each + draw.gauss(0, 9):.1f}\n" for at, each in enumerate(x))
        assert values("id,a,b\n" + "".join(rows))[0] == x


def test_a_guess_can_be_overruled():
    text = "a:b\n1:2\n2:5\n3:6\n"
    assert values(text, separator=":") == [[1, 2, 3], [2, 5, 6]]
    assert values("9,9\n1,2\n2,5\n3,6\n", header="1", skip="4-") == [[1, 2], [2, 5]]
    assert read("długość,y\n1,2\n".encode("cp1250"), encoding="cp1250").variables[0].name == "długość"
    assert [each.name for each in read("Left,Right\narm,leg\n1,2\n", header="1-2").variables] == [
        "Left arm",
        "Right leg",
    ]


@pytest.mark.parametrize("footer", ["Source: ONS, 2024", "1) provisional", "(5 rows)", "[5 rows x 2 columns]"])
@pytest.mark.parametrize("separator", ", ")
def test_a_footer_may_have_numbers_in_it(footer, separator):
    reading = read(f"a,b\n{BARE}".replace(",", separator) + footer)
    assert (list(reading.columns[0]), reading.left_out) == (LOADS, {7: "note"})


def test_footnotes_are_left_out_and_named():
    reading = read("x,y\n1,2\n2,5\n\nSource: a survey\n* in millions, rounded\n")
    assert (len(reading.rows), reading.left_out) == (2, {5: "note", 6: "note"})
