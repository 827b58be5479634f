from typing import Any, Optional

from numpy.typing import NDArray


def gold(cells: NDArray[Any], scores: Optional[NDArray[Any]], paths: Optional[NDArray[Any]],
         threads: int, down: bool, smallest: bool, /) -> Any: ...


def starry(board: NDArray[Any], scores: Optional[NDArray[Any]], paths: Optional[NDArray[Any]],
           threads: int, /) -> int: ...


def fishing(colours: NDArray[Any], values: NDArray[Any], caught: Optional[NDArray[Any]],
            threads: int, /) -> tuple[int, int]: ...


def version() -> str: ...
