"""Makes gdb print Weft's View and PhysicalLayout. In gdb: source weft_gdb.py

It calls nothing in the program, so it also reads core files.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

import gdb

LAYOUTS = ("Scalar", "Left", "Right", "Stride")
# The memory of each space, as the text shows it.
MEMORIES = {
    "Cuda": "GPU",
    "CudaSpace": "GPU",
    "CudaUVMSpace": "managed",
    "CudaHostPinnedSpace": "pinned",
    "HIP": "GPU",
    "HIPSpace": "GPU",
    "HIPManagedSpace": "managed",
    "HIPHostPinnedSpace": "pinned",
    "HostSpace": "host",
    "OpenMP": "host",
    "Serial": "host",
    "Threads": "host",
}
# The low bits of an owner's pointer, as in core/weft/base/shared.hpp.
BORROWED, FLAGS = 1, 3


def name_of(value: gdb.Value) -> str:
    return value.type.strip_typedefs().unqualified().tag or ""


def arguments_of(name: str) -> list[str]:
    """Template arguments, from the text of a type's name: gdb does not list those of a pack."""
    arguments, depth = [""], 0
    for letter in name[name.index("<") + 1 : name.rindex(">")]:
        depth += (letter in "<(") - (letter in ">)")
        if letter == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += letter
    return [argument.strip() for argument in arguments]


def memory_of(view_name: str) -> str:
    for argument in arguments_of(view_name)[1:]:
        last_word = re.findall(r"\w+", argument)[-1]
        if last_word in MEMORIES:
            return MEMORIES[last_word]
    # The default space leaves no trace in the debug information, but a GPU build has this function.
    try:
        gdb.execute("info address weft::detail::wait_for_gpus", to_string=True)
    except gdb.error:
        return "host"
    return "GPU"


def shape_of(mapping: gdb.Value) -> tuple[str, list[int], list[int]]:
    """The layout, extents and strides, from the words of core/weft/view/mapping.hpp."""
    layout = LAYOUTS[int(mapping.type.strip_typedefs().template_argument(0))]
    dynamic, *extents = map(int, re.findall(r"\d+", arguments_of(name_of(mapping))[1]))
    stored = mapping["words_"]
    words = [int(stored[n]) for n in range(stored.type.range()[1] + 1)]
    extents, rest = words[:dynamic] + extents, words[dynamic:]
    rank = len(extents)
    if rank == 0:
        return "Scalar", [], []
    if layout == "Stride":
        return layout, extents, rest

    has_pitch = rank >= 2 and (0 if layout == "Left" else rank - 2) < dynamic
    order = 1 if layout == "Left" else -1
    steps = extents[::order]
    if has_pitch:
        steps[0] = rest[0]
    return layout, extents, [math.prod(steps[:n]) for n in range(rank)][::order]


def describe(layout: str, extents: Sequence[int], strides: Sequence[int]) -> str:
    """The words of to_string(PhysicalLayout)."""
    if not extents:
        return layout
    return f"{layout} {' x '.join(map(str, extents))}, strides {', '.join(map(str, strides))}"


class ViewPrinter:
    def __init__(self, view: gdb.Value) -> None:
        self._layout, self._extents, self._strides = shape_of(view["mapping_"])
        self._data = view["data_"]["value"]
        self._owner = int(view["owner_"]["bits_"])
        self._memory = memory_of(name_of(view))

    def _label_and_owners(self) -> tuple[str, str]:
        address = self._owner & ~FLAGS
        if address == 0:
            return "", "no owner"
        try:
            pointer = gdb.Value(address).cast(gdb.lookup_type("weft::detail::Counted").pointer())
            label, owners = pointer["label"].string(errors="replace"), int(pointer["owners"])
        except gdb.error:  # As for a variable that has not been constructed yet.
            return "", "unreadable owner"
        count = "1 owner" if owners == 1 else f"{owners} owners"
        return f" '{label}'", "borrowed" if self._owner & BORROWED else count

    def _is_readable(self) -> bool:
        # gdb may read a GPU's addresses as zeros, with no error.
        return int(self._data) != 0 and self._memory != "GPU"

    def to_string(self) -> str:
        label, owners = self._label_and_owners()
        address = int(self._data)
        place = f"{self._memory} memory at {address:#x}" if address else "no memory"
        shape = describe(self._layout, self._extents, self._strides)
        return f"View{label} ({shape}; {place}; {owners})"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        # One at a time, since gdb stops after `print elements` of them.
        for count in range(math.prod(self._extents) if self._is_readable() else 0):
            index, rest = [0] * len(self._extents), count
            for axis in reversed(range(len(index))):
                rest, index[axis] = divmod(rest, self._extents[axis])
            yield f"({', '.join(map(str, index))})", self.element(index)

    def element(self, index: Sequence[int]) -> gdb.Value:
        if len(index) != len(self._extents) or not all(
            0 <= i < extent for i, extent in zip(index, self._extents)
        ):
            raise gdb.GdbError(f"{self.to_string()} has no element {tuple(index)}")
        if not self._is_readable():
            raise gdb.GdbError(f"the elements of {self.to_string()} cannot be read")
        return (self._data + sum(i * s for i, s in zip(index, self._strides))).dereference()


class LayoutPrinter:
    def __init__(self, layout: gdb.Value) -> None:
        self._value = layout

    def to_string(self) -> str:
        value = self._value
        kind, rank = int(value["layout_type"]), int(value["rank"])
        if not (0 <= kind < len(LAYOUTS) and 0 <= rank <= value["extent"].type.range()[1] + 1):
            return "PhysicalLayout (not initialised)"
        extents = [int(value["extent"][d]) for d in range(rank)]
        strides = [int(value["stride"][d]) for d in range(rank)]
        shape = describe(LAYOUTS[kind], extents, strides)
        return f"{shape}, {int(value['element_size'])}-byte elements at {int(value['data']):#x}"


def find_printer(value: gdb.Value) -> ViewPrinter | LayoutPrinter | None:
    if value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        value = value.referenced_value()
    name = name_of(value)
    try:
        if name.startswith("weft::View<"):
            return ViewPrinter(value)
    except gdb.error:  # Parts are optimised out: gdb's own form shows which.
        return None
    return LayoutPrinter(value) if name == "weft::PhysicalLayout" else None


class ElementFunction(gdb.Function):
    """$weft_at(view, i, j, ...) is view(i, j, ...), which gdb cannot call: it is inlined."""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        printer = find_printer(arguments[0]) if arguments else None
        if not isinstance(printer, ViewPrinter):
            raise gdb.GdbError("$weft_at takes a weft::View, and then its indices")
        return printer.element([int(index) for index in arguments[1:]])


gdb.pretty_printers.append(find_printer)
ElementFunction("weft_at")
