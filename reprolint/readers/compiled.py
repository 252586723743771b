"""Tells what a compiler has made by its first bytes."""

NATIVE = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
"""What Linux or macOS may start: ELF, Mach-O of 64 and 32 bits, a universal binary. A Java class begins alike."""
# A static library, WebAssembly.
_STARTS = (*NATIVE, b"!<arch>\n", b"\0asm")
_GZIP = b"\x1f\x8b"


def is_compiled(path: str, start: bytes) -> bool:
    is_for_windows = start.startswith(b"MZ") and b"PE\0\0" in start[:1024]
    is_a_fortran_module = path.endswith(".mod") and start.startswith((_GZIP, b"GFORTRAN"))
    return start.startswith(_STARTS) or is_for_windows or is_a_fortran_module
