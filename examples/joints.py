#!/usr/bin/env python3
"""Plays a clip through the shared library with ctypes, and prints where the joints are.

Usage: joints.py MODEL.sinew CLIP SECONDS
SINEW_LIBRARY gives the library's path, if the system does not find it.
"""

import ctypes
import ctypes.util
import os
import sys
from contextlib import ExitStack
from ctypes import byref, c_char, c_char_p, c_double, c_float, c_int32, c_size_t, c_uint32, c_void_p, sizeof
from pathlib import Path


class Error(ctypes.Structure):
    _fields_ = (("code", c_int32), ("message", c_char * 1020))


class Buffer(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("size", c_size_t), ("stride", c_size_t))


class Output(ctypes.Structure):
    """A desc carries its size, so a binding may stop at the last field that it needs."""

    _fields_ = (("size", c_uint32), ("layout", c_int32), ("palettes", Buffer), ("frames", Buffer))


class Joint(ctypes.Structure):
    _fields_ = (("size", c_uint32), ("parent", c_int32), ("name", c_char_p))


def open_library() -> ctypes.CDLL:
    library = ctypes.CDLL(os.environ.get("SINEW_LIBRARY") or ctypes.util.find_library("sinew") or "libsinew.so.1")
    for name in ("sinew_asset_find_clip", "sinew_clip_packed_rig"):
        getattr(library, name).restype = c_void_p
    library.sinew_rig_joint.restype = ctypes.POINTER(Joint)
    return library


def joint_places(data: bytes, clip_name: str, seconds: float) -> list[tuple[str, list[float]]]:
    sinew = open_library()
    error = Error()
    context, model, animator = c_void_p(), c_void_p(), c_void_p()

    def check(failed: int) -> None:
        if failed:
            raise ValueError(error.message.decode(errors="replace"))

    with ExitStack() as cleanup:
        cleanup.callback(sinew.sinew_context_release, context)
        cleanup.callback(sinew.sinew_asset_release, model)
        cleanup.callback(sinew.sinew_animator_release, animator)
        check(sinew.sinew_context_create(None, byref(context), byref(error)))
        check(sinew.sinew_asset_load_baked(context, data, c_size_t(len(data)), None, byref(model), byref(error)))
        clip = c_void_p(sinew.sinew_asset_find_clip(model, clip_name.encode(), byref(error)))
        check(not clip)
        rig = c_void_p(sinew.sinew_clip_packed_rig(clip))
        check(sinew.sinew_animator_create(rig, None, byref(animator), byref(error)))
        check(sinew.sinew_animator_play(animator, clip, None, None, byref(error)))

        frames = (c_float * 16 * sinew.sinew_rig_joint_count(rig))()
        output = Output()
        sinew.sinew_output_init(byref(output), c_size_t(sizeof(output)))
        output.frames = Buffer(ctypes.addressof(frames), sizeof(frames), 0)
        check(sinew.sinew_animator_update(animator, c_double(seconds), byref(output), byref(error)))
        places = [
            (sinew.sinew_rig_joint(rig, index).contents.name.decode(errors="replace"), frame[12:15])
            for index, frame in enumerate(frames)
        ]
    return places


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        places = joint_places(Path(sys.argv[1]).read_bytes(), sys.argv[2], float(sys.argv[3]))
    except (OSError, ValueError) as fault:
        sys.exit(str(fault))
    for name, (x, y, z) in places:
        print(f"{name} {x:.3f} {y:.3f} {z:.3f}")


if __name__ == "__main__":
    main()
