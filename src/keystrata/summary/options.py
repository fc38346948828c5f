"""What a summary is asked for."""

from dataclasses import dataclass

from keystrata.errors import OptionError, check_choice
from keystrata.summary.dates import ORDERS, PERIODS


@dataclass(frozen=True, slots=True, kw_only=True)
class SummaryOptions:
    grouped: bool = False
    dated: bool = False
    period: str | None = None
    date_order: str | None = None
    rising: bool = False
    keep_repeats: bool = False
    keep_boilerplate: bool = False

    def __post_init__(self) -> None:
        for name, choices in (("period", PERIODS), ("date_order", ORDERS)):
            if (value := getattr(self, name)) is not None:
                check_choice(name, value, choices)
        for name in ("period", "date_order", "rising"):
            if getattr(self, name) and not self.dated:
                raise OptionError(f"{name} needs dates; give --date-column, or dates= in Python")
