"""A column of measurements as people type it, turned into numbers or two classes."""

import math
import re
from dataclasses import dataclass, field

from antiox.support.errors import InputError

CLASS_WORDS = {
    **dict.fromkeys(["1", "yes", "y", "true", "active", "positive"], 1.0),
    **dict.fromkeys(["0", "no", "n", "false", "inactive", "negative"], 0.0),
}
_NUMBER = re.compile(
    r"(?P<number>[+-]?[.,]?\d[\d.,' ]*(?:[eE][+-]?\d+)?) ?(?P<percent>%)?"
    r"(?P<spread> ?(?:±|\+/?-) ?[\d.,]+(?:[eE][+-]?\d+)? ?%?)?",
    re.ASCII,
)
_GROUPED = r"[+-]?[1-9]\d{{0,2}}(?:[{0}' ]\d{{3}})+"


@dataclass
class Targets:
    """A value for each row, NaN where it has none, and a note on any cell that was not plain."""

    values: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    classify: bool = False


def parse_targets(cells: list[object], task: str | None, decimal: str | None) -> Targets:
    """`task` (`regression` or `classification`) and `decimal` are told from the cells if None."""
    texts = [" ".join(str(cell).replace("−", "-").replace("’", "'").split()) for cell in cells]
    matches = [_NUMBER.fullmatch(text) for text in texts]
    # A spreadsheet's own numbers have no decimal mark to guess.
    typed = [
        m["number"] for m, cell in zip(matches, cells, strict=True) if m and isinstance(cell, str)
    ]
    mark = decimal or _decimal_mark(typed)
    if len({"%" in match[0] for match in matches if match}) > 1:
        raise InputError("Some values have a % sign and some have none. Write them all one way.")
    numbers = [
        _value(match["number"], mark if isinstance(cell, str) else ".") if match else math.nan
        for match, cell in zip(matches, cells, strict=True)
    ]
    classes = [
        CLASS_WORDS.get(text.casefold(), number if number in (0, 1) else math.nan)
        for text, number in zip(texts, numbers, strict=True)
    ]
    only_classes = all(math.isnan(number) or number in (0, 1) for number in numbers)
    if task == "classification" and not only_classes:
        raise InputError("Two classes must be written as 0/1, yes/no or active/inactive.")
    result = Targets(classify=task == "classification" or (task is None and only_classes))
    result.values = classes if result.classify else numbers
    for text, match, value in zip(texts, matches, result.values, strict=True):
        if not math.isnan(value):
            note = f"{text!r} was taken as {value:g}" if match and match["spread"] else ""
        elif text[:1] in tuple("<>≤≥"):
            note = f"{text!r} is a limit, not a value"
        else:
            note = (
                f"{text!r} is not a {'class' if result.classify else 'number'}"
                if text
                else "no value"
            )
        result.notes.append(note)
    return result


def _value(text: str, mark: str) -> float:
    """The number that `text` spells with this decimal mark; NaN if it spells none."""
    whole, point, fraction = text.strip().partition(mark)
    if re.fullmatch(_GROUPED.format("," if mark == "." else "."), whole):
        whole = re.sub(r"[.,' ]", "", whole)
    try:
        number = math.nan if "." in whole else float(f"{whole}{'.' * bool(point)}{fraction}")
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def _decimal_mark(numbers: list[str]) -> str:
    readings = {text: (_value(text, "."), _value(text, ",")) for text in numbers}
    needs_point = [
        t for t, (point, comma) in readings.items() if math.isnan(comma) > math.isnan(point)
    ]
    needs_comma = [
        t for t, (point, comma) in readings.items() if math.isnan(point) > math.isnan(comma)
    ]
    either = [t for t, (point, comma) in readings.items() if abs(point - comma) > 0]
    if needs_point and needs_comma:
        raise InputError(
            f"The values mix {needs_point[0]!r} and {needs_comma[0]!r}. Write them one way, or"
            " choose the decimal mark with --decimal point or --decimal comma."
        )
    # `1,234` among plain points may be a slip for 1.234, unless another value has both marks.
    mark, proof = (",", needs_comma) if needs_comma else (".", needs_point)
    other = "." if needs_comma else ","
    doubtful = [text for text in either if other in text]
    if doubtful and not any(other in text for text in proof):
        raise InputError(
            f"In {doubtful[0]!r} the {other!r} may mark decimals or thousands. Say which marks"
            " decimals with --decimal point or --decimal comma."
        )
    return mark
