"""Hosts toll.tenet through ctypes. The argument is the shared library that is built from it."""

import ctypes
import sys
from ctypes import CFUNCTYPE, POINTER, Structure, byref
from ctypes import c_bool, c_char_p, c_int, c_int32, c_uint8, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path
from typing import Any

# These mirror <tenet/tenet.h> and the generated toll.h.
World, Entity, String, Status = c_void_p, c_uint64, c_uint32, c_int
TN_OK = 0


class Load(IntEnum):
    NOTHING = 0
    TURNIPS = 1
    SILK = 2


class Paid(Structure):
    _fields_ = [("traveller", String), ("coins", c_int32)]


IsMarketDay = CFUNCTYPE(c_bool, World)
PaidListener = CFUNCTYPE(Status, World, Entity, POINTER(Paid), c_void_p)


class Externs(Structure):
    _fields_ = [("is_market_day", IsMarketDay)]


def load_library(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(str(Path(path).resolve()))

    def declare(name: str, result: Any, *parameters: Any) -> None:
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters

    declare("tn_world_free", Status, World)
    declare("tn_error_message", c_char_p, World)
    declare("tn_intern", String, World, c_char_p)
    declare("tn_text", c_char_p, World, String)
    declare("toll_world_new", World, c_void_p)
    declare("toll_bind", Status, World, POINTER(Externs))
    declare("toll_Paid_listen", Status, World, c_int32, PaidListener, c_void_p)
    declare("toll_cross", Status, World, String, c_uint8, c_int32, POINTER(c_int32))
    return library


class Bridge:
    """Owns one world."""

    def __init__(self, library: ctypes.CDLL) -> None:
        self.day = ""
        self.till = 0
        self._library = library
        self._world = library.toll_world_new(None)
        if not self._world:
            raise MemoryError
        # C holds only their addresses, so the callbacks must be kept for as long as the world.
        self._externs = Externs(IsMarketDay(lambda world: self.day == "Saturday"))
        self._listener = PaidListener(self._on_paid)
        self._check(library.toll_bind(self._world, byref(self._externs)))
        self._check(library.toll_Paid_listen(self._world, 0, self._listener, None))

    def __enter__(self) -> "Bridge":
        return self

    def __exit__(self, *exception: object) -> None:
        self._library.tn_world_free(self._world)

    def cross(self, traveller: str, load: Load, wheels: int) -> int:
        name = self._library.tn_intern(self._world, traveller.encode())
        fare = c_int32()
        self._check(self._library.toll_cross(self._world, name, load, wheels, byref(fare)))
        return fare.value

    def _on_paid(self, world: int, target: int, event: "ctypes._Pointer[Paid]", user: object) -> int:
        paid = event.contents
        print(f"  {self._library.tn_text(world, paid.traveller).decode()} pays {paid.coins}.")
        self.till += paid.coins
        return TN_OK

    def _check(self, status: int) -> None:
        if status < 0:
            raise RuntimeError(self._library.tn_error_message(self._world).decode())


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Usage: main.py LIBRARY")
    travellers = [("The pilgrim", Load.NOTHING, 0), ("The farmer", Load.TURNIPS, 2), ("The draper", Load.SILK, 4)]
    with Bridge(load_library(sys.argv[1])) as bridge:
        for day in ["Friday", "Saturday"]:
            bridge.day = day
            print(f"{day}:")
            for traveller, load, wheels in travellers:
                if bridge.cross(traveller, load, wheels) == 0:
                    print(f"  {traveller} is waved through.")
        print(f"The till holds {bridge.till}.")


if __name__ == "__main__":
    main()
