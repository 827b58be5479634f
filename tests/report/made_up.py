"""Result files whose reports can be foretold, and a reader of the page."""
from html.parser import HTMLParser


def case(series, kernel, seconds, side=1000, threads=1, pattern="uniform", **more):
    workload = f"gold/down/max/u8/{pattern}/{side}x{side}"
    return {"name": f"{workload}/{kernel}/threads:{threads}", "workload": workload,
            "series": series.split(), "problem": "gold", "sweep": "down", "goal": "max",
            "cells": "u8", "pattern": pattern, "rows": side, "cols": side, "kernel": kernel,
            "threads": threads, "items": side**2, "bytes": side**2, "seconds": seconds,
            "read_roof": 2e10, "operations": 2.5 * side**2, **more}


def results(cases, **more):
    return {"context": {"lode": {"format": 1, "program": "lode bench", "cases": cases,
                                 "machine": {"cpu": "Made-up CPU", "l1_bytes": 32768}, **more}}}


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def values(self, tag, attribute):
        return [attributes[attribute] for name, attributes in self.tags if name == tag]
