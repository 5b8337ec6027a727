import datetime
import io
import zipfile
from contextlib import suppress
from fractions import Fraction as F

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lsqsite import DataError
from lsqsite.tables.cells import read_typed
from lsqsite.tables.choice import WhichColumns, choose_columns, find_column
from lsqsite.tables.limits import Limits
from lsqsite.tables.mark import WhichMark
from lsqsite.tables.table import Table

LIMITS = Limits(rows=5000, megabytes=1)
CLEAN = "t,d\n0.5,1200.25\n2,-3\n4,7\n"
EXPECTED = [[F(1, 2), 2, 4], [F(4801, 4), -3, 7]]


def read(source, mark=None):
    table = Table(source, LIMITS)
    return table.read(choose_columns(table.layout), mark)


def values(source, mark=None):
    return [list(column) for column in read(source, mark).columns]


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


SAME = {
    **{
        name: CLEAN.replace(",", mark)
        for name, mark in [("semicolons", ";"), ("tabs", "\t"), ("spaces", "   "), ("padded", " , ")]
    },
    **{
        name: CLEAN.replace("t,d", "année,T °C").encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")
    },
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no header": CLEAN[4:],
    "decimal commas": "t;d\n0,5;1.200,25\n2;-3\n4;7",
    "decimal commas and spaces": "0,5 1200,25\n2 -3\n4 7",
    "quoted decimal commas": 't,d\n"0,5","1200,25"\n2,-3\n4,7',
    "thousands": 't,d\n0.5,"1,200.25"\n2,-3\n4,7',
    "thin spaces": "t\td\n0,5\t1\u202f200,25\n2\t−3\n4\t7",
    "apostrophes": "t;d\n0.5;1'200.25\n2;-3\n4;7",
    "title": "Lab 3, pendulum\n\n" + CLEAN,
    "title and no header": "Pendulum\n" + CLEAN[4:],
    "notes with numbers": "Temperature,21.5,C\nOperator,Ann\n\n" + CLEAN,
    "comments": '# say "hi, 2\n' + CLEAN.replace("2,-3", "# 9,9\n2,-3"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "units row": CLEAN.replace("t,d\n", "t,d\n(s),(m)\n"),
    "empty rows and trailing separators": "t,d,,\n\n0.5,1200.25,,\n,,,\n2,-3,\n4,7\n\n",
    "leading empty column": ",t,d\n,0.5,1200.25\n,2,-3\n,4,7\n",
    "quoted": '"t","d"\n"0.5","1200.25"\n"2","-3"\n"4","7"',
    "exponents and fractions": "t,d\n1/2,1200 1/4\n2E0,–3\n.4e1,+7",
    "names": "who,t,d\nAnn Lee,0.5,1200.25\nBo,2,-3\nMay 2,4,7",
    "row numbers": ",t,d\n0,0.5,1200.25\n1,2,-3\n2,4,7",
    "numbered with #": "#,t,d\n1,0.5,1200.25\n2,2,-3\n3,4,7",
    "pandas without names": ",0,1\n0,0.5,1200.25\n1,2,-3\n2,4,7",
    "r row names": '"t" "d"\n"1" 0.5 1200.25\n"2" 2 -3\n"3" 4 7',
    "y before x": "Y,X\n1200.25,0.5\n-3,2\n7,4",
    "y before x in a comment": "# y x\n1200.25 0.5\n-3 2\n7 4",
    "x and y among others": "z,y (m),x (s)\n9,1200.25,0.5\n9,-3,2\n8,7,4",
    "years for headings": "land,2019,2020\nA,0.5,1200.25\nB,2,-3\nC,4,7",
    "headings with spaces": "time (s)  distance (m)\n0.5 1200.25\n2 -3\n4 7",
    "tabs that line up": "t\t\td\n0.5\t1200.25\n2\t\t-3\n4\t\t7",
    "markdown": "```\n| t | d |\n|---|---|\n| 0.5 | 1200.25 |\n| 2 | -3 |\n| 4 | 7 |\n```",
    "points": "(0.5, 1200.25)\n(2, -3), (4, 7)\n",
    "lists": "x = [0.5, 2, 4]\ny = [1200.25, -3, 7]",
    "across the page": "x\t0,5\t2\t4\r\ny\t1200,25\t-3\t7\r\n",
    "long comment": "# A note about the data\n" * 70 + CLEAN,
    "labels with #": "color,t,d\n#f00,0.5,1200.25\n#0f0,2,-3\n#00f,4,7",
    "average as a grade": "t,d,grade\n0.5,1200.25,average\n2,-3,good\n4,7,average",
    "units in words": "Y (m),X (s)\nft,sec\n1200.25,0.5\n-3,2\n7,4",
    "a note beside": CLEAN.replace("2,-3", "2,-3,check this"),
    "workbook": workbook(["Title"], [], ["t", "d"], [0.5, 1200.25], [2, "-3"], [4.0, 7]),
}


@pytest.mark.parametrize("name", SAME)
def test_files_as_people_save_them(name):
    reading = read(SAME[name])
    assert ([list(column) for column in reading.columns], reading.skipped) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("heading", "encoding"),
    [
        *((word, "cp1252") for word in ("año", "crème m²", "coût €", "Größe µm", "T (°C)")),
        ("время и путь", "cp1251"),
        ("温度", "utf-8"),
    ],
)
def test_headings_survive_a_code_page(heading, encoding):
    assert Table(f"{heading};y\n1;2\n".encode(encoding), LIMITS).layout.header == [heading, "y"]


def test_missing_values_are_left_out_and_named():
    table = Table("x,y\nNA,NA\n1,2\n\n2,\n3,n/a\n#N/A,1\n4\n5,6\n", LIMITS)
    reading = table.read([0, 1])
    assert (list(reading.columns[0]), reading.skipped) == ([1, 5], [2, 5, 6, 7, 8])
    assert "Left out 5 rows with an empty or NA value: row 2, 5, 6, 7, 8." in table.describe(reading)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x,y\n1,2\n2,abc\n3,4", "row 3, column “y”: “abc”"),
        ("x,y\nabc,def\n2,3\n3,4", "row 2, column “x”: “abc”"),
        ("1,abc\n2,3\n3,4", "row 1, column 2: “abc”"),
        ("abc,1\n2,3\n3,4", "row 1, column 1: “abc”"),
        ("1\tabout 2\n2\t3\n3\t4", "row 1, column 2: “about 2”"),
        ("x,y\n1,2\n2,inf", "“inf” is not a finite"),
        ("x,y\n1,2\n#DIV/0!,3", "“#DIV/0!”"),
        ("x\ty\n1\t950\n2\t1.200", "“1.200” is ambiguous"),
        ("x;y\n1;2\n#NV;4\n2;5", "row 3, column “x”: “#NV”"),
        ("who,t,d\n#1 Al,1,2\nB,2,4\nC,3,7", "row 2 starts “#1 Al”"),
        ("id,x,y\n1,2024-01-01,2\n2,2024-01-05,4", "is a date"),
        ("trial,mass,length\n1,10g,2\n2,20g,4", "“10g”"),
        ("who,hours,score\nAl,absent,absent\nBo,1,2\nCy,2,4", "row 2, column “hours”: “absent”"),
        ("t,d\n5 h,80%\n1,2\n2,4", "row 2, column “t”"),
        ("t,d,note\n1,2,\n2,4,\n3,6,Class average", "row 4 is labelled"),
        ("x y\n1 1 200\n2 1 400", "row 2 has more than"),
        ("month,y\n11/2023,2\n12/2023,4", "holds dates"),
        ("Länge\n1,5\n2,5\n3,7", "one number with a decimal comma"),
        ("x,y\n1,2\n#DIV/0!,#DIV/0!\n2,5", "row 3, column “x”: “#DIV/0!”"),
        ("x;y\n1;2\n#NV;#NV\n2;5", "row 3, column “x”: “#NV”"),
        ("x\ty\n1\t2\n####\t####\n2\t5", "row 3, column “x”: “####”"),
        ("x,y\n1,5%\n2,6%", "“5%”"),
        ("x,y\n1,2\n,oops", "“oops”"),
        ("x;y\n1.5;2\n2,5;3", "row 3.*decimal point"),
        ("x,y\n1,5,2,5\n2,5,3,5", "row 2 has more than.*decimal marks"),
        ("x,y\n1,2\n2,1,234\n3,4", "row 3 has more than"),
        ("n x y\n1 2 3\n2 4\n3 5 6", "row 3 has 2 of 3"),
        ('x,y,note\n1,2,"open\n2,3,a\n3,4,b', "quotation mark"),
        ("day,y\n2024-01-05,1\n2024-01-06,2", "“2024-01-05” is a date.*Convert"),
        ("day;y\n05.01.2024;1\n06.01.2024;2", "is a date"),
        ("who,day,y\nA,1/5/2024,1\nB,1/6/2024,2", "is a date"),
        (workbook(["day", "y"], [datetime.date(2024, 1, 5), 1], [datetime.date(2024, 1, 6), 2]), "is a date"),
        ("who,x,y\nA,1,2\nB,2,5\nTotal,3,7", "row 4 is labelled “Total”"),
        ("x,y\n1,1e999999999", "±300"),
        ("x,y\n" + "1,2\n" * 5001, "limit of 5,000"),
        ("1," * 10**6, "limit of 1 MB"),
        ("x\n1\n2", "only one column"),
        ("x,y", "no rows of numbers"),
        (b"", "no data"),
        (b"PK\x03\x04 broken", "not a readable .xlsx"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_nothing_is_silently_misread(source, words):
    with pytest.raises(DataError, match=words):
        read(source)


def test_an_ambiguous_mark_is_asked_about_unless_any_cell_settles_it():
    doubtful = "x\ty\n1\t1,234\n" + "2\t5\n" * 900
    with pytest.raises(WhichMark, match=r"row 2.*1234 or 1\.234"):
        read(doubtful)
    assert values(doubtful, ",")[1][0] == values(doubtful + "0,5\t1")[1][0] == F("1.234")
    assert values(doubtful, ".")[1][0] == values(doubtful + "0.5\t1")[1][0] == 1234
    assert values(workbook([1, 1.234], [2, 2.345]))[1] == [F("1.234"), F("2.345")]


def test_columns_are_asked_for_and_found():
    layout = Table("a,Mass,c\n5,2,3\n4,5,7", LIMITS).layout
    with pytest.raises(WhichColumns, match=r"1 \(a\), 2 \(Mass\), 3 \(c\)"):
        choose_columns(layout)
    assert (find_column(layout, "MASS"), find_column(layout, "3")) == (1, 2)
    assert choose_columns(layout, [2, 0]) == [2, 0, 1]


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO(workbook([1, 2]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler.xml", " " * 2 * 10**6)
    with pytest.raises(DataError, match="limit of 1 MB"):
        read(file.getvalue())


@pytest.mark.parametrize(
    ("text", "value"), [("0,9", F(9, 10)), ("−7/10", F(-7, 10)), ("1.234", F("1.234")), ("-1 1/2", F(-3, 2))]
)
def test_one_typed_number(text, value):
    assert read_typed(text) == value


@settings(max_examples=300)
@given(
    st.lists(st.tuples(*[st.decimals(-99999, 99999, places=2) | st.integers(-9999, 9999)] * 2), min_size=1, max_size=8),
    st.sampled_from([",", ";", "\t", " "]),
    st.sampled_from([",.", ".,", " ,", "'.", "_.", "_,"]),
    st.sampled_from(["", "x{}y\n", "My data\n\nt{}d\n"]),
)
def test_a_table_in_any_dialect_is_read_rightly_or_asked_about(rows, separator, notation, top):
    def cell(value):
        text = f"{value:,}".translate(str.maketrans(",.", notation)).replace("_", "")
        return f'"{text}"' if separator in text else text

    # With no comma or semicolon in sight, 1.000 is the number one.
    assume(notation != ".," or separator == ";" or any("," in cell(value) for row in rows for value in row))
    with suppress(WhichMark):
        found = values(top.format(separator) + "\n".join(separator.join(map(cell, row)) for row in rows))
        assert found == [list(map(F, column)) for column in zip(*rows)]


@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from([*'12,,;\t \n\n"#.-xy\r\0', "sep=", "NA", "1,2\n", "x,y\n"]), max_size=16).map("".join)
    | st.binary(max_size=30)
)
def test_any_input_gives_columns_or_the_packages_own_error(source):
    with suppress(DataError):
        x, y = read(source).columns
        assert len(x) == len(y) > 0


def test_three_places_throughout_are_decimals_unless_a_late_cell_says_otherwise():
    rows = "x\ty\n" + "1.250\t12.345\n" * 1200
    assert values(rows)[1][-1] == F("12.345")
    assert values(rows + "0,5\t1")[1][0] == 12345
