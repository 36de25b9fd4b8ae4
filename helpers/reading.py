"""Tables and lists, as people paste or save them, become a dict from column name to array.

Text is split in every plausible way, and the split that makes most sense of it wins.
"""

import csv
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import takewhile, zip_longest
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .columns import Array
from .language import tr

MOST_BYTES, MOST_UNPACKED, MOST_CELLS = 50 * 2**20, 200 * 2**20, 30_000_000
SAMPLE = 300  # lines from which the separator is chosen

Rows = list[list[Any]]  # a cell is text, or a float from a workbook
Columns = dict[str, Array]

MISSING = {"", "-", "–", "—", "?", ".", "na", "n/a", "nan", "<na>", "null", "none", "nd", "n/d"}
MISSING |= {"s/d", "#n/a", "#n/d", "#div/0!", "#¡div/0!"}
NUMBER = {
    mark: re.compile(
        rf"(?:[$€£] ?)?([-+]?)[$€£]?(\d*|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+)"
        rf"(?:[{mark}](\d*))?([eE][-+]?\d+)? ?([%$€£]?)",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
PLAIN = str.maketrans("−–\xa0\u202f\u2009", "--   ", "\ufeff\u200b\x1a")
LABEL = re.compile(r"\s*([^\W\d][^\n\t,;:=<]{0,80})(?::|=|<-)[ ]*(?=[-+\d\[({$]|[\w.]+\()")
BRACKETS = re.compile(
    r"\s*(?:[a-z.]{0,10}[\[({]|\$)[\[({]*+(\s*[-+.\d[(nN].*)[\])}$][.;]?", re.DOTALL
)


def read_table(path: str | PathLike[str], *, sheet: str | None = None, **options: Any) -> Columns:
    """Read a text file or a workbook. The options are those of `parse_table`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        problem = tr("Cannot open {path!r:.80}: {why}.", path=str(path), why=error.strerror)
        raise ValueError(f"{problem} {tr('For pasted numbers, use parse_table.')}") from None
    _check_size(len(content))
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _table(_sheet_rows(content, sheet), _Options(**options).checked(), "")
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    return parse_table(decoded.unicode_markup or "", **options)


def parse_table(
    text: str, *, decimal: str | None = None, header: bool | None = None, one_list: bool = False
) -> Columns:
    """Read pasted text. Numeric columns are floats, with NaN where a cell is empty.

    The options settle what the text leaves open: the decimal mark, whether the first row holds
    names, and whether all the rows are one wrapped list.
    """
    if not isinstance(text, str):
        raise TypeError(tr("parse_table takes text. For a file, use read_table."))
    _check_size(len(text))
    if "\0" in text:
        raise ValueError(
            tr("This is neither text nor a workbook. Save it as CSV (UTF-8) or .xlsx.")
        )
    text = text.translate(PLAIN).replace("\r\n", "\n").replace("\r", "\n")
    lines, options = _unwrap(text, _Options(decimal, header, one_list).checked())
    tried = {way: split(lines[:SAMPLE]) for way, split in SPLITS.items()}
    ways = [way for way, rows in tried.items() if way == "lines" or any(row[1:] for row in rows)]
    ranks = {way: _rank(tried[way], options, way) for way in ways}
    best = [way for way in ways if ranks[way] == max(ranks.values())]
    # A comma either separates or marks decimals. If both make equal sense, the user must say.
    if best[0] == "," and best[1:] and ranks[","][1] == 1 and re.search(r"\d,\d", text):
        if decimal == ",":
            del best[0]
        elif not (decimal or options.code):
            raise _ambiguous(
                _table(SPLITS[","](lines), options._replace(decimal="."), ","),
                _table(SPLITS[best[1]](lines), options._replace(decimal=","), best[1]),
            )
    return _table(SPLITS[best[0]](lines), options, best[0])


class _Options(NamedTuple):
    decimal: str | None = None
    header: bool | None = None
    one_list: bool = False
    code: bool = False  # in brackets, as programs write it

    def checked(self) -> "_Options":
        if self.decimal not in (None, ".", ","):
            raise ValueError(tr('decimal is "." or ",", not {mark!r}.', mark=self.decimal))
        return self


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(tr("The data are over the limit of 50 MB. Keep the columns you need."))


def _sheet_rows(content: bytes, sheet: str | None) -> Rows:
    from python_calamine import CalamineError, load_workbook

    try:
        if content.startswith(b"PK"):
            _check_unpacked(zipfile.ZipFile(BytesIO(content)))
        book = load_workbook(BytesIO(content))
        names = [name for name in book.sheet_names if sheet in (None, name)]
        sheets = {name: book.get_sheet_by_name(name).to_python() for name in names}
    except (CalamineError, zipfile.BadZipFile) as error:
        problem = tr("Cannot read the workbook ({why}). Save it as .xlsx or CSV.", why=error)
        raise ValueError(problem) from None
    for rows in sheets.values():
        for row in rows:
            row[:] = [
                float(c) if type(c) in (int, float) else str(c).translate(PLAIN).strip()
                for c in row
            ]
    names = [name for name in names if any(map(_has_digits, sheets[name]))] or names[:1]
    if len(names) != 1:
        raise ValueError(tr("Choose a sheet with sheet=: one of {names}.", names=book.sheet_names))
    return sheets[names[0]]


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """A sheet is unpacked to a full rectangle, so one stray cell far away makes it huge."""
    large = sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED
    for part in [] if large else archive.namelist():
        start = archive.open(part).read(4000)
        if corner := re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', start):
            width = sum((letter - 64) * 26**i for i, letter in enumerate(corner[1][::-1]))
            large |= width * int(corner[2]) > MOST_CELLS
    if large:
        raise ValueError(
            tr(
                "The workbook unpacks to over 200 MB or 30 million cells. Copy the data to a new one."
            )
        )


def _unwrap(text: str, options: _Options) -> tuple[list[str], _Options]:
    """Take off what surrounds a pasted list: a label, brackets, R's [1], a closing "and"."""
    text = re.sub(
        r'\A"?sep=.*\n|^ *\[\d+\] (?=.*\d)|^# |^```.*', "", text.rstrip(), flags=re.MULTILINE
    )
    label = LABEL.match(text)
    rest = re.sub(r"np\.\w{1,9}\(([^()\[\]]*)\)", r"\1", text[label.end() :] if label else text)
    brackets = BRACKETS.fullmatch(rest)
    if brackets:
        rest, rows = re.subn(r"[\])][,;\s]*[\[(]", "\n", brackets[1].rstrip("])}"))
        options = options._replace(one_list=options.one_list or not rows, code=True)
    rest = re.sub(r"(?<=\d),? (?:and|y) (?=\S+\Z)", ", " if ", " in rest else " ", rest)
    if brackets or not re.search(r"[^\W\deE]", rest):
        text = (f"{label[1].strip()}\n" if label else "") + re.sub(r"(?<=\d)\.\Z", "", rest)
    return text.split("\n"), options


def _split_on(separator: str, lines: list[str]) -> Rows:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    ended = (f"{line}\n" for line in lines)
    try:
        rows = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
        return [[*map(str.strip, row)] for row in rows]
    except csv.Error:  # a stray quote must not swallow the rows after it
        return [[*map(str.strip, line.split(separator.strip(" ") or None))] for line in lines]


def _split_aligned(lines: list[str]) -> Rows:
    """At the gaps, two or more wide, that run down the whole text."""
    ink = zip_longest(*(line[:1000] for line in lines[:SAMPLE] if "  " in line), fillvalue=" ")
    shadow = "".join("#" if set(column) != {" "} else " " for column in ink)
    cuts = [0, *(gap.end() - 1 for gap in re.finditer("(?<=#)  +(?=#)", shadow)), None]
    return [[line[a:b].strip() for a, b in zip(cuts, cuts[1:])] for line in lines]


SPLITS: dict[str, Callable[[list[str]], Rows]] = {
    **{separator: partial(_split_on, separator) for separator in "\t;|, "},
    "aligned": _split_aligned,
    "loose": lambda lines: [re.split(r",?[;\s]+|,$", line.strip()) for line in lines],
    "lines": partial(_split_on, "\x1f"),
}
DELIMITERS = ("\t", ";", "|", ",", "")  # "" is a workbook. With these, an empty cell is explicit.


def _rank(rows: Rows, options: _Options, way: str) -> tuple[Any, ...]:
    """A header that fits is decisive. Then: more digits in numbers, a fuller shape, a header."""
    try:
        names, body, is_list = _arrange(rows, options, way)
    except ValueError:
        names, body, is_list = [], [row for row in rows if _has_digits(row)], None
    cells = [cell for row in body[:SAMPLE] for cell in row[:SAMPLE] if cell]
    digits = np.array([sum(map(str.isdigit, cell)) + 1e-3 for cell in cells])
    # Between commas, "5 100" is more likely the end of one number and the start of the next.
    numeric = [not _is_text(c, options.decimal) and (way != "," or " " not in c) for c in cells]
    share = digits[numeric].sum() / digits.sum() if cells else 0
    if len(cells) == 1 and not re.fullmatch(r"[^, ]*,?[^, ]*", cells[0]):
        share = 0  # 100,200,300 is a list, not one number
    shape = 0 if is_list is None else 1 if is_list and len(body) > 1 else 2
    decisive = way in DELIMITERS and _filled(names) > 1 and _usual_width(body) > 1
    if way == "," and len(names) == 2 and " " in names[1] and names[1][0].islower():
        decisive = False  # "Time, in hours" may head one column of decimal commas
    return decisive, 1 if decisive else share, shape, bool(names)


def _arrange(rows: Rows, options: _Options, way: str) -> tuple[list[Any], Rows, bool]:
    """The names, the rows of data, and whether those rows are one list."""
    everything = rows
    rows = [row for row in rows if row.count("") < len(row) and not _is_rule(row)]
    if not any(re.search(r"\w", str(cell)) for row in rows for cell in row):
        raise ValueError(tr("There are no data: the text or file is empty."))
    title, names, body = _find_header(rows, options.header, way)
    if options.one_list or (not names and _is_list(body, way)):
        return [" ".join(map(_text, names or title))], body, True
    width = len(names) or _usual_width(body)
    for row in body:
        if len(row) != width and (any(row[width:]) or not (names and way in DELIMITERS)):
            raise ValueError(
                tr(
                    "Row {i} has {count} cells, where {width} were expected: {row:.80}. "
                    "Correct it or, if all the rows are one list, pass one_list=True.",
                    i=next(i for i, other in enumerate(everything, 1) if other is row),
                    count=len(row),
                    width=width,
                    row=str(row),
                )
            )
    return names, body, False


def _find_header(rows: Rows, header: bool | None, way: str) -> tuple[list[Any], list[Any], Rows]:
    """(title, names, data). The header is the fullest row above the data, under any titles."""
    typical = next((row for row in rows[SAMPLE::-1] if _has_digits(row) or not _filled(row)), None)
    labelled = typical is not None and _opens_with_text(typical)

    def is_heading(row: list[Any]) -> bool:
        titled = _opens_with_text(row) and (not labelled or str(row[0]).endswith(":"))
        return titled or (_filled(row) > 0 and not _has_digits(row))

    top = list(takewhile(is_heading, rows[: min(SAMPLE if typical else 1, len(rows) - 1)]))
    top = top or rows[: bool(header and rows[1:])]
    if header is False or not top:
        return [], [], rows
    width = _usual_width(rows[len(top) :])
    fit = [
        (min(_filled(row), width), not re.search(r"\b(\d|inf\b)", " ".join(map(_text, row))))
        for row in top
    ]
    at = max(range(len(top)), key=lambda i: (fit[i], i))
    names, body = top[at], rows[at + 1 :]
    alone = _filled(names) == 1 and names[0] != "" and max(map(_filled, body)) > 1
    if header or not (alone or (way not in DELIMITERS and len(names) != width)):
        return [], names, body
    return ([], [], rows[at:]) if labelled and len(names) == width else (names, [], body)


def _usual_width(rows: Rows) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def _is_list(body: Rows, way: str) -> bool:
    """One line, lines that end in their separator, or long lines broken where they filled up."""
    widths, ends = Counter(map(len, body)), [row[-1] == "" for row in body]
    if len(body) == 1 or (
        all(ends[:-1]) and not ends[-1] and len(body[0]) != 2 and way != "aligned"
    ):
        return True
    if len(widths) == 1 or any(map(_is_text, body[0])):
        return False
    uneven = max(widths.values()) < 0.75 * len(body) or len(set(map(len, body[:-1]))) == 1
    return len(body) == 2 or all(ends[:-1]) or (max(widths) > 3 and uneven)


def _is_rule(row: list[Any]) -> bool:
    return "--" in str(row[len(row) // 2]) and not "".join(map(str, row)).strip("-+:| ")


def _filled(row: list[Any]) -> int:
    return sum(str(cell).lower() not in MISSING for cell in row)


def _has_digits(row: list[Any]) -> bool:
    """A mistyped number, such as 1.5x or <2, makes a row of data all the same."""
    return any(re.match(r"[-+<>~$€£.,]*\d(?!.*[^\W\d]{3})", str(cell)) for cell in row)


def _opens_with_text(row: list[Any]) -> bool:
    first = [cell for cell in row if cell != ""][:1]
    return _filled(first) > 0 and not _has_digits(first)


def _is_text(cell: Any, decimal: str | None = None) -> bool:
    return all(_number(cell, mark) is None for mark in decimal or ".,")


def _number(cell: Any, mark: str) -> float | None:
    """NaN if the cell is missing, and None if it is text."""
    if isinstance(cell, float):
        return cell
    match = NUMBER[mark].fullmatch(cell)
    if not (match and (match[2] or match[3])):
        return np.nan if cell.lower() in MISSING else None
    sign, whole, fraction, exponent, unit = match.groups("")
    whole = whole if whole.isdigit() else re.sub(r"\D", "", whole)
    return float(f"{sign}{whole}.{fraction}{exponent}") / (100 if unit == "%" else 1)


def _table(rows: Rows, options: _Options, way: str) -> Columns:
    names, body, is_list = _arrange(rows, options, way)
    if is_list and _filled(body[0]) and not any(map(_has_digits, body)):
        raise ValueError(tr("There are no numbers, only {row:.80}.", row=str(body[0])))
    if is_list:
        body = [[cell] for row in body for cell in (row[:-1] if row[-1] == "" else row)]
    else:
        _check_ends(names, body, options)
    width = len(names) or len(body[0])
    if len(body) * width > MOST_CELLS:
        raise ValueError(tr("The table is over the limit of 30 million cells."))
    columns = ([row[j] if j < len(row) else "" for row in body] for j in range(width))
    kept = [
        (n, cells) for n, cells in zip(names or [""] * width, columns) if n or set(cells) - {""}
    ]
    readings = [dict(_readings(cells, options.decimal)) for _, cells in kept]
    # A column such as 1.250 can be read both ways, so it follows the columns that cannot.
    marks = {next(iter(reading)) for reading in readings if len(reading) == 1}
    if not marks and (options.code or way == ",") and not any("," in "".join(row) for row in body):
        marks = {"."}
    table: Columns = {}
    for i, ((name, cells), reading) in enumerate(zip(kept, readings), 1):
        name = " ".join(_text(name).split()) or (f"x{i}" if len(kept) > 1 else "x")
        name = f"{name} ({i})" if name in table else name
        while name in table:
            name += "'"
        if len(reading) == 2 and not np.array_equal(*reading.values(), equal_nan=True):
            if len(marks) != 1:
                raise _ambiguous({name: reading["."]}, {name: reading[","]})
            reading = {mark: reading[mark] for mark in marks}
        table[name] = (
            next(iter(reading.values())) if reading else np.array([*map(_text, cells)], object)
        )
    return table


def _check_ends(names: list[Any], body: Rows, options: _Options) -> None:
    """Rows that look like data but are not: years as column names, and totals."""

    def years(row: list[Any]) -> int:
        return sum(bool(re.fullmatch(r"(19|20)\d\d", _text(cell))) for cell in row)

    first, below = body[0], body[1:SAMPLE]
    unsure = options.header is None and not names and below
    if (
        unsure
        and years(first) == len(first) - sum(map(_is_text, first)) > 1
        and not any(map(years, below))
    ):
        raise ValueError(tr("Is {row} names or data? Pass header=True or header=False.", row=first))
    if len(first) > 1 and re.fullmatch(r"(?i)(total|sum|suma)( general)?:?", _text(body[-1][0])):
        raise ValueError(tr("The last row is a total, not an observation. Delete it."))


def _readings(cells: Any, decimal: str | None) -> Iterator[tuple[str, Array]]:
    """The column as numbers, under each decimal mark that fits all of it."""
    for mark in decimal or ".,":
        values = {}
        for cell in set(cells):
            if (value := _number(cell, mark)) is None:
                break
            values[cell] = value
        else:
            yield mark, np.fromiter(map(values.__getitem__, cells), float, len(cells))


def _text(cell: Any) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def _preview(table: Columns) -> str:
    return "; ".join(f"{name} = {', '.join(map(_text, x[:4]))}" for name, x in table.items())


def _ambiguous(with_point: Columns, with_comma: Columns) -> ValueError:
    return ValueError(
        tr(
            'The data can be read in two ways. Choose one with decimal=.\ndecimal="." gives '
            '{point:.200}\ndecimal="," gives {comma:.200}',
            point=_preview(with_point),
            comma=_preview(with_comma),
        )
    )
