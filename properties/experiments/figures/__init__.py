"""The numbers behind the report's figures: whole numbers and rationals, fixed by a seed."""

from typing import Any, TypeAlias

Data: TypeAlias = dict[str, Any]
