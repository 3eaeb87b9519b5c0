"""Short vectors for the simplex: 8 floats, or 64 whole numbers of 32 bits.

Its rows are so short that the compiler's own vector loops spend their time on entry checks.
LLVM maps these to whatever registers the machine has, with the same result on each.
They have the operators + − * / &, and a scalar on the right stands for itself in each lane.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

FLOATS, WHOLES = 8, 64


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, real: bool) -> None:
        self.real = real
        self.element = types.float64 if real else types.int32
        self.vector = ir.VectorType(
            *((ir.DoubleType(), FLOATS) if real else (ir.IntType(32), WHOLES))
        )
        super().__init__(f"Lanes({self.element})")

    def spread(self, context: Any, builder: Any, value: Any, kind: Any) -> Any:
        """The value itself if it has lanes, or else a copy of it in every lane."""
        if kind == self:
            return value
        scalar = context.cast(builder, value, kind, self.element)
        first = builder.insert_element(self.vector(None), scalar, ir.IntType(32)(0))
        return _shuffle(builder, first, [0] * self.vector.count)


register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(order))(order))


def _address(context: Any, builder: Any, array: Any, values: Any) -> tuple[Any, Any]:
    stored = ir.VectorType(context.get_data_type(array.dtype), _of(array).vector.count)
    start = builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])
    return builder.bitcast(start, stored.as_pointer()), stored


def _of(array: Any) -> Lanes:
    return Lanes(array.dtype == types.float64)


def _load(_: Any, array: Any, offset: Any) -> Any:
    """The lanes that start at this flat offset. Bytes are widened with their sign."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, stored = _address(context, builder, array, values)
        lanes = builder.load(address, align=1, typ=stored)
        return builder.sext(lanes, _of(array).vector) if array.dtype == types.int8 else lanes

    return _of(array)(array, types.intp), build


def _store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, array, values)[0], align=1)

    return types.none(array, types.intp, lanes), build


def _spread(_: Any, scalar: Any) -> Any:
    kind = Lanes(scalar == types.float64)
    return kind(scalar), lambda context, builder, _, v: kind.spread(context, builder, v[0], scalar)


def _if_greater(_: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    """Lane by lane, `then if left > right else otherwise`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        a, b, yes, no = (left.spread(context, builder, *pair) for pair in pairs)
        compare = builder.fcmp_ordered if left.real else builder.icmp_signed
        return builder.select(compare(">", a, b), yes, no)

    return left(left, right, then, otherwise), build


def _add_where(_: Any, lanes: Any, word: Any, amount: Any) -> Any:
    """Add the amount in the lanes whose bit of the word is set."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        chosen = builder.bitcast(values[1], ir.VectorType(ir.IntType(1), WHOLES))
        sums = builder.add(values[0], lanes.spread(context, builder, values[2], amount))
        return builder.select(chosen, sums, values[0])

    return lanes(lanes, types.uint64, amount), build


def _popcount(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, values: builder.ctpop(values[0])


def _total(_: Any, lanes: Any) -> Any:
    """The sum of 8 floats, in a fixed order."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        for half in (4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, [i ^ half for i in range(FLOATS)]))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float64(lanes), build


def _define(operations: list[Any], on_floats: str, on_wholes: str) -> None:
    def typed(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            instruction = getattr(builder, on_floats if left.real else on_wholes)
            return instruction(values[0], left.spread(context, builder, values[1], right))

        return left(left, right), build

    apply = intrinsic(typed)
    for operation in operations:
        overload(operation)(
            lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, Lanes) else None
        )


_define([operator.add, operator.iadd], "fadd", "add")
_define([operator.sub, operator.isub], "fsub", "sub")
_define([operator.mul], "fmul", "mul")
_define([operator.truediv], "fdiv", "sdiv")
_define([operator.and_], "and_", "and_")
load, store, spread, if_greater, add_where, popcount, total = map(
    intrinsic, (_load, _store, _spread, _if_greater, _add_where, _popcount, _total)
)
