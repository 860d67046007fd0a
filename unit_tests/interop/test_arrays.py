"""Checks DLPack and .npy against NumPy and, on a GPU, CuPy and PyTorch where they are installed.

Usage: test_arrays.py BRIDGE_LIBRARY [unittest's arguments]
"""

from __future__ import annotations

import ctypes
import importlib
import itertools
import os
import sys
import tempfile
import unittest
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np


class Device(ctypes.Structure):
    _fields_ = (("type", ctypes.c_int), ("id", ctypes.c_int))


def declare(library: ctypes.CDLL, name: str, result: type, *arguments: type) -> Any:
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments
    return function


POINTER, TEXT, INT, OBJECT = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int, ctypes.py_object
weft = ctypes.PyDLL(sys.argv.pop(1))
declare(weft, "stream", POINTER)
declare(weft, "address", POINTER)
declare(weft, "device", Device)
declare(weft, "lend", POINTER, INT)
declare(weft, "take", TEXT, POINTER, INT)
declare(weft, "copy_npy", TEXT, TEXT, TEXT, INT, INT, INT)
new_capsule = declare(ctypes.pythonapi, "PyCapsule_New", OBJECT, POINTER, TEXT, POINTER)
capsule_name = declare(ctypes.pythonapi, "PyCapsule_GetName", TEXT, OBJECT)
open_capsule = declare(ctypes.pythonapi, "PyCapsule_GetPointer", POINTER, OBJECT, TEXT)
rename_capsule = declare(ctypes.pythonapi, "PyCapsule_SetName", INT, OBJECT, TEXT)
# A capsule keeps only the address of its name.
NAMES = (b"dltensor", b"dltensor_versioned")
USED_NAMES = (b"used_dltensor", b"used_dltensor_versioned")
INDICES = 10 * np.arange(3.0)[:, None] + np.arange(4.0)


class Held:
    """The bridge's View, as a producer."""

    def __dlpack__(self, max_version: tuple[int, int] | None = None, **_: object) -> Any:
        versioned = weft.has_versions() if max_version and max_version[0] >= 1 else 0
        return new_capsule(weft.lend(versioned), NAMES[versioned], None)

    def __dlpack_device__(self) -> tuple[int, int]:
        device = weft.device()
        return device.type, device.id


def take(array: Any, **options: object) -> bytes:
    """Makes the bridge's View one of this array, and returns its error, or nothing."""
    try:
        capsule = array.__dlpack__(max_version=(weft.has_versions(), 0), **options)
    except TypeError:
        capsule = array.__dlpack__(**options)
    name = capsule_name(capsule)
    error: bytes = weft.take(open_capsule(capsule, name), NAMES.index(name)) or b""
    if not error:
        rename_capsule(capsule, USED_NAMES[NAMES.index(name)])
    return error


class NumPy(unittest.TestCase):
    def setUp(self) -> None:
        weft.drop(0)

    def test_a_view_goes_to_numpy_and_back(self) -> None:
        weft.make()
        address = weft.address()
        array = np.from_dlpack(Held())
        self.assertEqual((array.ctypes.data, array.strides), (address, (16, 48)))
        weft.add_indices()
        np.testing.assert_array_equal(array, INDICES)
        self.assertEqual(weft.owners(), 2)
        second = np.from_dlpack(Held())
        del array
        self.assertEqual(weft.owners(), 2)

        weft.drop(0)
        np.testing.assert_array_equal(second, INDICES)
        # NumPy 1 makes what it imports read-only, and then will not export it.
        if second.flags.writeable:
            self.assertEqual(take(second), b"")
            self.assertEqual(weft.address(), address)

    def test_an_array_goes_to_weft_and_back(self) -> None:
        whole = np.ones((8, 4))
        part = whole[::2, 1:].T
        address, alive = part.ctypes.data, weakref.ref(whole)
        self.assertEqual(take(part), b"")
        self.assertEqual(weft.address(), address)
        weft.add_indices()
        np.testing.assert_array_equal(part, INDICES + 1)
        self.assertEqual(whole.sum(), whole.size + INDICES.sum())

        back = np.from_dlpack(Held())
        self.assertEqual((back.ctypes.data, back.strides), (address, part.strides))
        del whole, part
        weft.drop(0)
        self.assertIsNotNone(alive())
        del back
        self.assertIsNone(alive())

    def test_a_read_only_array_is_not_written(self) -> None:
        if not weft.has_versions() or np.lib.NumpyVersion(np.__version__) < "2.1.0":
            self.skipTest("needs DLPack 1 and NumPy 2.1")
        self.assertIn(b"read-only", take(np.broadcast_to(np.ones(4), (3, 4))))

    def test_a_refused_array_is_not_leaked(self) -> None:
        array = np.ones((3, 4))
        alive = weakref.ref(array)
        self.assertIn(b"stride on axis 0 is -4", take(array[::-1]))
        self.assertIn(b"holds int64, but the View holds float64", take(array.view(np.int64)))
        del array
        self.assertIsNone(alive())


@unittest.skipUnless(weft.has_gpu(), "no GPU")
class Gpu(unittest.TestCase):
    def check(self, name: str, ones: Callable[..., Any], address_of: Callable[..., Any]) -> None:
        try:
            library = importlib.import_module(name)
        except ImportError:
            self.skipTest(f"no {name}")
        weft.drop(1)
        weft.make()
        weft.add_indices()
        array = library.from_dlpack(Held())
        self.assertEqual(address_of(array), weft.address())
        weft.drop(1)
        self.assertEqual(array.tolist(), INDICES.tolist())

        part = ones(library, (8, 4))[::2, 1:].T
        self.assertEqual(take(part, stream=weft.stream()), b"")
        self.assertEqual(weft.address(), address_of(part))
        weft.add_indices()
        weft.drop(1)
        self.assertEqual(part.tolist(), (INDICES + 1).tolist())
        weft.drop(0)
        self.assertIn(b"is in GPU memory", take(part))

    def test_cupy(self) -> None:
        self.check("cupy", lambda cupy, shape: cupy.ones(shape), lambda array: array.data.ptr)

    def test_torch(self) -> None:
        def ones(torch: Any, shape: tuple[int, int]) -> Any:
            tensor = torch.full(shape, 9, dtype=torch.float64, device="cuda")
            torch.cuda._sleep(1 << 28)  # A kernel that did not wait would overtake the fill.
            return tensor.fill_(1)

        self.check("torch", ones, lambda tensor: tensor.data_ptr())


class Files(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.source, self.copy = Path(folder.name, "numpy's.npy"), Path(folder.name, "wéft.npy")

    def check(self, array: Any, version_in: int, fortran: bool, order: str, version: int) -> None:
        """Weft reads what NumPy wrote, and NumPy what Weft then wrote in another form."""
        with self.source.open("wb") as file:
            np.lib.format.write_array(file, array, (version_in, 0))
        paths = os.fsencode(self.source), os.fsencode(self.copy)
        self.assertIsNone(weft.copy_npy(*paths, fortran, order == ">", version))
        copy = np.load(self.copy)
        self.assertEqual((copy.shape, copy.dtype), (array.shape, array.dtype.newbyteorder(order)))
        np.testing.assert_array_equal(copy, array)
        self.assertTrue(copy.flags.f_contiguous if fortran else copy.flags.c_contiguous)
        data = self.copy.read_bytes()
        self.assertEqual((data[6], (len(data) - array.nbytes) % 64), (version, 0))

    def test_every_type_in_both_byte_orders(self) -> None:
        parts = np.random.default_rng(1).uniform(0, 120, (2, 3, 5))
        types = "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16"
        for code, order_in, order in itertools.product(types.split(), "<>", "<>"):
            values = {"b": parts[0] > 60, "c": parts[0] - 1j * parts[1]}.get(code[0], parts[0])
            with self.subTest(code=code, order_in=order_in, order=order):
                self.check(values.astype(order_in + code), 1, False, order, 1)

    def test_every_shape_order_and_version(self) -> None:
        shapes = ((), (0,), (5,), (1, 4), (3, 0, 2), (3, 4, 5), (2, 1, 3, 2, 1, 2, 3))
        forms = itertools.product(shapes, "CF", (False, True), (1, 2, 3))
        for shape, order_in, fortran, version in forms:
            array = np.array(np.random.default_rng(2).random(shape), order=order_in)
            with self.subTest(shape=shape, order_in=order_in, fortran=fortran, version=version):
                self.check(array, version % 3 + 1, fortran, "<", version)


unittest.main()
