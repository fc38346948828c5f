"""How much the service takes on."""

from dataclasses import asdict, dataclass

from keystrata.errors import check_whole


@dataclass(frozen=True)
class Limits:
    max_request_mb: int = 16
    max_batch: int = 1000
    max_queue: int = 64
    workers: int = 1

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            check_whole(name, value)
