"""Builds HTML so that text stays text: a plain `str` is always escaped, and only `Html` is not."""
from __future__ import annotations

import html
from typing import Iterable, Optional, Union


class Html(str):
    """Markup that is ready for the page."""


Content = Union[str, Iterable[str]]

VOID_ELEMENTS = {"img", "meta"}


def joined(parts: Iterable[Content]) -> str:
    return "".join(part if isinstance(part, Html) else
                   html.escape(part) if isinstance(part, str) else joined(part) for part in parts)


def element(name: str, /, *content: Content, **attributes: Optional[str]) -> Html:
    """In an attribute's name `_` stands for `-`, and a last `_` is dropped, as in `class_`."""
    start = name + "".join(f' {key.rstrip("_").replace("_", "-")}="{html.escape(value)}"'
                           for key, value in attributes.items() if value is not None)
    return Html(f"<{start}>" if name in VOID_ELEMENTS else f"<{start}>{joined(content)}</{name}>")
