"""Brings the content of an older file up to the present format."""

import msgspec

from playground.files.saved.parsing import dump, parse_part

FORMAT_1_SETTINGS = ("perceptron", "regression", "svm")


def migrated(content: msgspec.Raw, version: int) -> msgspec.Raw:
    if version > 1:
        return content
    tree = parse_part(content, object)
    _gather_settings(tree)
    return msgspec.Raw(dump(tree))


def _gather_settings(tree: object) -> None:
    """Format 1 had each model's settings beside a document's other keys, not under `settings`."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            waiting += node.values()
            if isinstance(document := node.get("document"), dict):
                keys = [key for key in FORMAT_1_SETTINGS if key in document]
                document["settings"] = {key: document.pop(key) for key in keys}
