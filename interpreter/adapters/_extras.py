"""What an adapter says when its library is not installed."""

from ..errors import Error


class MissingExtra(Error, ImportError):
    def __init__(self, extra: str) -> None:
        super().__init__(
            f'this adapter needs a library that is not installed: pip install "cardrules[{extra}]"'
        )
