"""Makes a repeated call quick. kept_plans.h has the conditions."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from axial import _core

Function = TypeVar("Function", bound=Callable[..., Any])


def keeps_plans(function: Function) -> Function:
    """A call like an earlier one then runs its plan, and none of the body."""
    keeper = _core.plan_keeper(function)
    functools.update_wrapper(keeper, function)
    return keeper
