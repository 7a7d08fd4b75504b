"""Runs seeded nodes in axial and in a framework."""

import re

from nodes import assert_agree, nodes

import axial

COUNT = 200


def compare(dialect, op, run, dtypes, differs, declines=None, agree=assert_agree):
    """Checks `run(node)` on each node of `dtypes` that axial takes.

    `differs(node)` says whether docs/dialects.md lists a difference for a node, and
    `declines` matches the errors by which the framework may refuse one.
    """
    compared = 0
    for node in nodes(dialect, op, COUNT, dtypes):
        if node.error() or differs(node):
            continue
        actual = node.call(axial.run)
        try:
            want = run(node)
        except Exception as error:
            if declines and re.search(declines, str(error)):
                continue
            raise AssertionError(node) from error
        for pair in zip(actual, want, strict=True):
            agree(*pair, node)
        compared += 1
    assert compared >= COUNT // 4
