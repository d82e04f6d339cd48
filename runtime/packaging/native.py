"""Cross-builds the shared runtime with zig, which carries each platform's C headers and import libraries."""

import struct
import subprocess
from pathlib import Path

RUNTIME = Path(__file__).resolve().parents[1]

# From .NET's name for a platform to zig's, which ends in the oldest glibc or macOS that will load the library. Given a
# target, zig uses only the instructions that all its processors have.
TARGETS = {
    "linux-x64": "x86_64-linux-gnu.2.17",
    "linux-arm64": "aarch64-linux-gnu.2.17",
    "win-x64": "x86_64-windows-gnu",
    "win-arm64": "aarch64-windows-gnu",
    "osx-x64": "x86_64-macos.10.15",
    "osx-arm64": "aarch64-macos.11.0",
}
FILE_NAMES = {"linux": "libtenet_shared.so", "win": "tenet_shared.dll", "osx": "libtenet_shared.dylib"}
LINK_FLAGS = {".so": ["-lm"], ".dll": [], ".dylib": ["-Wl,-install_name,@rpath/libtenet_shared.dylib"]}
# Without the last, arm64 would fuse multiplications and additions, and round differently from x64.
FLAGS = ["-std=c99", "-O2", "-DNDEBUG", "-s", "-shared", "-fPIC", "-DTN_BUILD_SHARED", "-fvisibility=hidden",
         "-ffp-contract=off"]


def file_name(platform):
    return FILE_NAMES[platform.split("-")[0]]


def build(platform, folder):
    """Gives the library's bytes. On Windows, zig writes other files beside it in `folder`."""
    library = folder / file_name(platform)
    sources = sorted(path.relative_to(RUNTIME) for path in RUNTIME.glob("src/**/*.c"))
    subprocess.run(["zig", "cc", "-target", TARGETS[platform], *FLAGS, "-Iinclude", *sources,
                    *LINK_FLAGS[library.suffix], "-o", library], cwd=RUNTIME, check=True)
    return library.read_bytes()


def universal(slices):
    """Joins the bytes of 64-bit Mach-O files for different processors, as lipo does."""
    page_bits = 14
    page = 1 << page_bits
    header = struct.pack(">II", 0xCAFEBABE, len(slices))
    body = b""
    for each in slices:
        body += bytes(-len(body) % page)
        processor, subtype = struct.unpack_from("<II", each, 4)
        header += struct.pack(">5I", processor, subtype, page + len(body), len(each), page_bits)
        body += each
    return header.ljust(page, b"\0") + body
