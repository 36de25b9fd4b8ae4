import csv
import datetime
import io
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Empirical, parse_table, read_table, reading

NAN = np.nan
PAIRS = [[0.5, 7.25, 30], [8, 6, 11]]


def assert_table(table, columns, names=None):
    assert len(table) == len(columns), table
    for found, expected in zip(table.values(), columns):
        assert found.dtype == (object if isinstance(expected[0], str) else float), table
        np.testing.assert_array_equal(found, np.array(expected, dtype=found.dtype))
    assert names is None or list(table) == names


@pytest.mark.parametrize(
    "text",
    [
        "7, 2, 30, 8, 1",
        "7,2,30,8,1",
        "7 2 30 8 1\n",
        "7; 2; 30; 8; 1;",
        "7\t2\t30\t8\t1",
        "7\n2\n\n30\n8\n1",
        "7,\n2,\n30,\n8,\n1",
        "7, 2, 30,\n8, 1.",
        "7, 2, 30,\n8, 1,",
        "7,2,30,\n8,1",
        "7 2 30\n8 1",
        "7\xa02\xa030\xa08\xa01",
        "7, 2 30; 8, 1",
        "7, 2, 30, 8 y 1",
        "7, 2, 30, 8, and 1.",
        "[7, 2,\n 30, 8,\n 1]",
        "(7,2,30,8,1)",
        "{7; 2; 30; 8; 1}",
        "[ 7.  2. 30.  8.  1.]",
        "x = np.array([7, 2, 30, 8, 1])",
        "array([ 7., 2., 30., 8., 1.])",
        "[np.float64(7.0), np.int64(2), 30, 8, 1]",
        "x <- c(7, 2, 30, 8, 1)",
        "[1] 7 2 30\n[4] 8 1",
        "$7, 2, 30, 8, 1$",
        "## [1] 7 2 30\n## [4] 8 1",
        "array([7., 2., 30., 8., 1.], dtype=float32)",
        r"$\{7, 2, 30, 8, 1\}$",
        "a) 7, 2, 30, 8, 1",
        "Datos (n = 5): 7, 2, 30, 8, 1",
        "The data are 7, 2,\n30, 8,\n1",
        "Tiempos 7 2\n30 8\n1",
        "7 - 2 - 30 - 8 - 1",
        "Registro\n\ntiempo\n7\n2\n30\n8\n1",
        "tiempo \n7\n2\n30\n8\n1",
        "tiempo:\n7\n2\n30\n8\n1",
        'Registro\n""\ntiempo\n7\n2\n30\n8\n1',
        "Datos: 7, 2, 30, 8, 1",
        "Tiempos de espera\n7 2 30 8 1",
        "Tiempos de espera:\n7, 2, 30,\n8, 1",
        "tiempo de espera\n7\n2\n30\n8\n1",
    ],
)
def test_a_list_is_one_column(text):
    assert_table(parse_table(text), [[7, 2, 30, 8, 1]])


@pytest.mark.parametrize(
    "text, values",
    [
        ("0,5 7,25 30", [0.5, 7.25, 30]),
        ("12,5 100,3 101,2", [12.5, 100.3, 101.2]),
        ("0,5; 7,25; 30", [0.5, 7.25, 30]),
        ("0,5\n7,25\n30", [0.5, 7.25, 30]),
        ("t\n0,5\n7,25", [0.5, 7.25]),
        ('"0,5"\n"7,25"', [0.5, 7.25]),
        ("−0.5 –7.25 +3e1 .5", [-0.5, -7.25, 30, 0.5]),
        ("100,200,300", [100, 200, 300]),
        ("100 200 300", [100, 200, 300]),
        ("[1,3]", [1, 3]),
        ("1.125, 2.375", [1.125, 2.375]),
        ("t\n1 250,5\n980", [1250.5, 980]),
        ("t\n1,250.5\n980", [1250.5, 980]),
        ("t\n1.250.000\n980", [1250000, 980]),
        ("t\n12,5%\n50 %", [0.125, 0.5]),
        ("$1.50\n$2.25\n-$3", [1.5, 2.25, -3]),
        ("t\n1,5 €\n2 €", [1.5, 2]),
        ("t\nNA\n2\n#N/A", [NAN, 2, NAN]),
        ("[1, nan, None]", [1, NAN, NAN]),
        ("1,5E-3 2", [0.0015, 2]),
        ("5", [5]),
        ("NA 5 4", [NAN, 5, 4]),
        ("[.5, 2]", [0.5, 2]),
        ("1, 2, 3,\n4, 5, 6,\n7, 8, 9.", range(1, 10)),
        ("[1] 1.250 2.500\n[3] 3.125 4.000", [1.25, 2.5, 3.125, 4]),
        ("10 000, 12 500, 9 800", [10000, 12500, 9800]),
        ("1\xa0250\n2\u202f300", [1250, 2300]),
        ("1'5 2'25", [1.5, 2.25]),
        ("− 1.5, 2.5", [-1.5, 2.5]),
        ('x\n1\n""\n3', [1, NAN, 3]),
    ],
)
def test_ways_to_write_a_number(text, values):
    assert_table(parse_table(text), [values])


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n0.5,8\n7.25,6\n30,11",
        "a, b\n0.5, 8\n7.25, 6\n30, 11",
        "a,b,\n0.5,8,\n7.25,6,\n30,11,\n",
        ",a,b\n,0.5,8\n,7.25,6\n,30,11",
        "a;b\r0,5;8\r7,25;6\r30;11",
        "sep=;\na;b\n0,5;8\n7,25;6\n30;11",
        'a,b\n"0,5",8\n"7,25",6\n30,11',
        "a\tb\n0,5\t8\n7,25\t6\n30\t11",
        "a\tb\n0.5\t\t8\n7.25\t6\n30\t\t11",
        "a b\n0,5 8\n7,25 6\n30 11",
        "   a    b\n----- ---\n  0.5   8\n 7.25   6\n   30  11",
        "| a | b |\n|---|--:|\n| 0.5 | 8 |\n| 7.25 | 6 |\n| 30 | 11 |",
        "Shop log, May 2010\n\na,b\n0.5,8\n\n7.25,6\n30,11\n,\n",
        "Shop log;\nYear:;2010\n;\na;b\n0,5;8\n7,25;6\n30;11",
        "Log of the shop in May 2010\na b\n0.5 8\n7.25 6\n30 11",
        "```csv\na,b\n0.5,8\n7.25,6\n30,11\n```",
        "a b \n0.5 8\n7.25 6\n30 11",
        "# a b\n0.5 8\n7.25 6\n30 11",
    ],
)
def test_tables(text):
    assert_table(parse_table(text), PAIRS, ["a", "b"])


@pytest.mark.parametrize(
    "text, columns, names",
    [
        ("0.5,8\n7.25,6\n30,11", PAIRS, ["x1", "x2"]),
        ("0,5;8\n7,25;6\n30;11", PAIRS, ["x1", "x2"]),
        ("[(0.5, 8), (7.25, 6), (30, 11)]", PAIRS, ["x1", "x2"]),
        (
            "wait time  served\n0.5        8\n7.25       6\n30         11",
            PAIRS,
            ["wait time", "served"],
        ),
        ('"wait\ntime",b\n0.5,8\n7.25,6\n30,11', PAIRS, ["wait time", "b"]),
        ("a,a\n0.5,8\n7.25,6\n30,11", PAIRS, ["a", "a (2)"]),
        (",b\n0.5,8\n7.25,6\n30,11", PAIRS, ["x1", "b"]),
        ("a,\n0.5,8\n7.25,6\n30,11", PAIRS, None),
        ("id,1920\n0.5,8\n7.25,6\n30,11", PAIRS, ["id", "1920"]),
        ("a,b\n1,2", [[1], [2]], ["a", "b"]),
        ("a,b\n1,\n,2\nNA,NA\n3", [[1, NAN, NAN, 3], [NAN, 2, NAN, NAN]], None),
        ("a,b\n1,\n2,", [[1, 2], [NAN, NAN]], None),
        ("a    b\n1    2\n     3\n4", [[1, NAN, 4], [2, 3, NAN]], None),
        ("day,t\nmon,\ntue,3", [["mon", "tue"], [NAN, 3]], ["day", "t"]),
        ("mon,\ntue,3\nwed,4", [["mon", "tue", "wed"], [NAN, 3, 4]], None),
        ("mon,1.5\ntue,3", [["mon", "tue"], [1.5, 3]], None),
        ("room name,n\nRoom 1,3\nRoom 2,4", [["Room 1", "Room 2"], [3, 4]], None),
        ("d;t\n13/05/2010;1,5\n14/05/2010;2", [["13/05/2010", "14/05/2010"], [1.5, 2]], None),
        ("a;b\n1.250;0,5\n2.000;3", [[1250, 2000], [0.5, 3]], None),
        ("a,b\n1.250,5\n2.000,3", [[1.25, 2], [5, 3]], None),
        ("t\ninf\n2", [["inf", "2"]], ["t"]),
        ('a,b\nx,1\n"y,2\nz,3', [["x", '"y', "z"], [1, 2, 3]], None),
        ("t\n1.5x\n2", [["1.5x", "2"]], ["t"]),
        ("a;b\nAna;NP\nBea;NP\nEva;4", [["Ana", "Bea", "Eva"], ["NP", "NP", "4"]], ["a", "b"]),
        (",x\nAna,NP\nEva,4", [["Ana", "Eva"], ["NP", "4"]], ["x1", "x"]),
        ("nota\nNP\n3,5\n4", [["NP", "3,5", "4"]], ["nota"]),
        ("x;y\n(5);2\n3;4", [["(5)", "3"], [2, 4]], None),
        ("Who,,Size\na,b,c\nx,1,2", [["x"], [1], [2]], ["a", "b", "c"]),
        ("nota\nausente\n3.5", [["ausente", "3.5"]], ["nota"]),
        ("a;b\n(kg);[cm]\n1;2", [[1], [2]], ["a (kg)", "b [cm]"]),
        ("24h,48h\n1,2\n3,4", [[1, 3], [2, 4]], ["24h", "48h"]),
        ("height cm,weight kg\n170,65\n180,80", [[170, 180], [65, 80]], None),
        ("Lunes: 5\nMartes: 4", [["Lunes", "Martes"], [5, 4]], None),
        ("x = [1,2,3]\ny <- c(4, 5)", [[1, 2, 3], [4, 5, NAN]], ["x", "y"]),
        ("  a b\n1 4 2\n2 4 9", [[1, 2], [4, 4], [2, 9]], ["x1", "a", "b"]),
        ("x,y\n1,2\n# 3,4", [["1", "# 3"], [2, 4]], None),
        ("100,200,300\n400,500,600", [[100, 400], [200, 500], [300, 600]], None),
    ],
)
def test_no_row_or_column_is_lost(text, columns, names):
    assert_table(parse_table(text), columns, names)


@pytest.mark.parametrize(
    "text, with_point, with_comma",
    [
        ("4,5\n6,75", [[4, 6], [5, 75]], [[4.5, 6.75]]),
        ("4,5, 6,75", [[4, 5, 6, 75]], [[4.5, 6.75]]),
        ("t\n1.250\n980", [[1.25, 980]], [[1250, 980]]),
        ("a;b\n1,250;3\n2,500;4", [[1250, 2500], [3, 4]], [[1.25, 2.5], [3, 4]]),
        ('a,b\n3,4\n"1,250",5', [[3, 1250], [4, 5]], [[3, 1.25], [4, 5]]),
        ("{1,5, 2,5}", [[1, 5, 2, 5]], [[1.5, 2.5]]),
        ("1,200, 1,350, 980", [[1200, 1350, 980]], [[1.2, 1.35, 980]]),
        ("Peso, kg\n1,5\n2,5", [[1, 2], [5, 5]], [[1.5, 2.5]]),
        ("Tiempo, en horas\n4,5\n6,75", [[4, 6], [5, 75]], [[4.5, 6.75]]),
    ],
)
def test_two_readings_are_both_shown(text, with_point, with_comma):
    with pytest.raises(ValueError, match=r'(?s)decimal="\.": .*decimal=",": '):
        parse_table(text)
    assert_table(parse_table(text, decimal="."), with_point)
    assert_table(parse_table(text, decimal=","), with_comma)


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no data"),
        ("a,b", "no numbers"),
        ("t\nabout 3\n2\n5", "Is 'about 3' data"),
        (" \n,,\n", "no data"),
        ("a,b\n1,5,3\n2,4", "Row 2 has 3 cells"),
        ("1.5 3\n2.25\n10 12", "Row 2 has 1 cells.*one_list"),
        ("1920,1930\n138,143\n93,104", "header=True"),
        ("Grupo,1,2\nA,5,6\nB,7,8", "header=True"),
        (",0\n0,5.5\n1,7.5", "header=True"),
        (",0,1\n0,5,6\n1,7,8", "header=True"),
        ("n = 3\n5, 4, 9", "Is 'n = 3' data"),
        ("a;b\n1;2\n3;4\n5;6\n9;12", "total"),
        ("d;n\nlun;3\nmar;4\nMedia;3,5\nFuente: INE;", "total"),
        ("<html><table>", "neither plain text"),
        ("day,n\nmon,3\ntue,4\nTotal,7", "total"),
        ("1\0002", "neither plain text"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ValueError, match=message):
        parse_table(text)


def test_the_other_choices():
    assert_table(parse_table("1 2\n3 4", one_list=True), [[1, 2, 3, 4]])
    assert_table(
        parse_table("1920,1930\n1,2\n3,4", header=True), [[1, 3], [2, 4]], ["1920", "1930"]
    )
    assert_table(parse_table("1920;1930\n1;2", header=False), [[1920, 1], [1930, 2]])


def test_empirical_names_the_cell_that_kept_a_column_as_text():
    with pytest.raises(ValueError, match="Observation 3 is 'dos'"):
        Empirical(parse_table("t;n\n1,5;1\n;2\ndos;3")["t"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "datos.csv"
    path.write_bytes("Año;€\r\n0,5;8\r\n7,25;6\r\n30;11\r\n".encode(encoding))
    assert_table(read_table(path), PAIRS, ["Año", "€"])


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_as_people_keep_it(tmp_path):
    day = datetime.date(2010, 5, 13)
    rows = [["Log"], [], [None, "day", "a", "b"], [None, day, 0.5, " 8"], [None, day, "7,25", 6]]
    rows += [[], [None, day, 30, None]]
    table = read_table(workbook(tmp_path / "log.xlsx", notes=[["Read me"]], log=rows))
    assert_table(table, [["2010-05-13"] * 3, PAIRS[0], [8, 6, NAN]], ["day", "a", "b"])


def test_a_workbook_of_one_column(tmp_path):
    assert_table(read_table(workbook(tmp_path / "a.xlsx", a=[["a"], [1], ["#N/A"]])), [[1, NAN]])
    path = workbook(tmp_path / "b.xlsx", a=[["id,peso"], ["1,65"], ["2,70"]])
    assert_table(read_table(path), [[1, 2], [65, 70]], ["id", "peso"])


def test_several_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "two.xlsx", may=[[1.125], [2]], june=[[3, 4, 5]])
    for choice in (None, "july"):
        with pytest.raises(ValueError, match="sheet=.*may.*june"):
            read_table(path, sheet=choice)
    assert_table(read_table(path, sheet="may"), [[1.125, 2]])
    assert_table(read_table(path, sheet="june"), [[3, 4, 5]])


def test_files_that_are_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(reading.MOST_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, 1, 1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(reading.MOST_UNPACKED + 1))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(tmp_path / "stray.xlsx")
    (tmp_path / "cut.xlsx").write_bytes((tmp_path / "stray.xlsx").read_bytes()[:500])
    messages = {
        "large.csv": "50 MB",
        "packed.xlsx": "200 MB",
        "stray.xlsx": "30 million cells",
        "cut.xlsx": "Cannot read the workbook",
        "absent.csv": "Cannot open",
    }
    for name, message in messages.items():
        with pytest.raises(ValueError, match=message):
            read_table(tmp_path / name)


cells = st.one_of(st.none(), st.integers(-(10**8), 10**8).map(lambda i: i / 100))


@settings(max_examples=400)
@given(
    rows=st.integers(1, 4).flatmap(
        lambda width: st.lists(st.lists(cells, min_size=width, max_size=width), min_size=2)
    ),
    separator=st.sampled_from(",;\t| "),
    mark=st.sampled_from(".,"),
    thousands=st.sampled_from(["", ","]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([[], [["Registro"], []]]),
)
def test_a_table_reads_back_the_same(rows, separator, mark, thousands, quoting, newline, title):
    def written(value):
        swap = str.maketrans(".,", ",." if mark == "," else ".,")
        return "NA" if value is None else f"{value:{thousands}.2f}".translate(swap)

    names, file = ["año", "b", "c", "d"][: len(rows[0])], io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=newline)
    writer.writerows([*title, names, *([written(value) for value in row] for row in rows)])
    assert_table(parse_table(file.getvalue()), np.array(rows, dtype=float).T, names)


@settings(max_examples=1500)
@given(st.one_of(st.text(), st.text('0123456789,.;\t\n "-[]()e%ab:|$', max_size=30)))
def test_any_text_is_read_or_refused(text):
    with suppress(ValueError):
        table = parse_table(text)
        assert len({len(column) for column in table.values()}) == 1
