"""The bootstrap, exact and by Monte Carlo, in the notation of the lecture."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .empirical import Empirical
from .language import use_language
from .queueing import departures, simulate_days
from .statistics import S2, correlation, kurtosis, mean, median, ratio, skewness
from .table import Table

if TYPE_CHECKING:
    from .exercises import check
    from .form import analyse
    from .reading import parse_table, read_table
    from .widgets import explore

# These are imported on first use, so that `import helpers` does not wait for Matplotlib.
_LAZY = {
    "analyse": "form",
    "check": "exercises",
    "explore": "widgets",
    "parse_table": "reading",
    "read_table": "reading",
}

__all__ = [
    "S2",
    "Empirical",
    "Table",
    "analyse",
    "check",
    "correlation",
    "departures",
    "explore",
    "kurtosis",
    "mean",
    "median",
    "parse_table",
    "ratio",
    "read_table",
    "simulate_days",
    "skewness",
    "use_language",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
