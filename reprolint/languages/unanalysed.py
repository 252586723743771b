"""Languages that can be named and measured, but not read."""

import re

from msgspec import Struct

from reprolint.facts.code import Program
from reprolint.readers.text import decode


class Language(Struct, frozen=True):
    name: str
    suffixes: tuple[str, ...]
    comments: tuple[str, ...]
    """What a line that is only a comment starts with."""
    sign: str = ""
    """A pattern that its files show, where other kinds of file have the same suffix."""


LIKE_C = ("//", "/*", "* ", "*/")

LANGUAGES = (
    Language("objective-c", ("m", "mm"), LIKE_C, r"^(#import|@interface|@implementation)\b"),
    Language("mathematica", ("m",), ("(*",), r"\A\s*\(\*|^BeginPackage\["),
    Language("mathematica", ("wl", "wls"), ("(*",)),
    Language("mathematica", ("nb",), ("(*",), r"^Notebook\["),
    Language("spss", ("sps",), ("*",)),
    Language("mplus", ("inp",), ("!",), r"(?i)^\s*variable:"),
    Language("eviews", ("prg",), ("'",), r"(?i)^\s*(wfopen|wfcreate|smpl)\b"),
    Language("dynare", ("mod",), ("//", "%"), r"^\s*varexo\b"),
    Language("gams", ("gms",), ("*",)),
    Language("netlogo", ("nlogo", "nlogox", "nls"), (";",)),
    Language("cython", ("pyx",), ("#",)),
    Language("c", ("c",), LIKE_C),
    Language("c++", ("cpp", "cc", "cxx", "hpp"), LIKE_C),
    Language("cuda", ("cu", "cuh"), LIKE_C),
    Language("c#", ("cs",), LIKE_C),
    Language("fortran", ("f", "for", "f77", "f90", "f95", "f03", "f08"), ("!", "C ", "c ", "*")),
    Language("java", ("java",), LIKE_C),
    Language("kotlin", ("kt",), LIKE_C),
    Language("scala", ("scala",), LIKE_C),
    Language("rust", ("rs",), LIKE_C),
    Language("go", ("go",), LIKE_C, r"^package \w"),
    Language("perl", ("pl", "pm"), ("#",)),
    Language("haskell", ("hs",), ("--", "{-")),
    Language("ocaml", ("ml",), ("(*",)),
    Language("gauss", ("gss", "gau"), ("//", "/*", "@")),
    Language("gretl", ("inp",), ("#",), r"^\s*(open|nulldata) \S"),
    Language("ox", ("ox",), LIKE_C),
    Language("rats", ("rpf",), ("*",)),
    Language("maple", ("mpl",), ("#",)),
    Language("idl", ("pro",), (";",), r"(?i)^\s*(pro|function) +\w"),
    Language("ncl", ("ncl",), (";",)),
    Language("imagej", ("ijm",), LIKE_C),
    Language("sage", ("sage",), ("#",)),
    Language("lean", ("lean",), ("--", "/-")),
    Language("rocq", ("v",), ("(*",), r"^(From \S+ )?Require\b"),
    Language("verilog", ("v", "sv"), LIKE_C, r"^\s*endmodule\b"),
    Language("agda", ("agda",), ("--", "{-")),
    Language("isabelle", ("thy",), ("(*",)),
    Language("solidity", ("sol",), LIKE_C, r"^pragma solidity\b"),
    Language("modelica", ("mo",), LIKE_C, r"^within\b"),
    Language("swift", ("swift",), LIKE_C),
    Language("zig", ("zig",), LIKE_C),
    Language("elixir", ("ex", "exs"), ("#",), r"^defmodule "),
    Language("clojure", ("clj",), (";",)),
    Language("racket", ("rkt",), (";",)),
    Language("ruby", ("rb",), ("#",), r"\A(?![\s\S]*(< Formula|Jekyll|Vagrant))"),
    Language("scilab", ("sce", "sci"), ("//",), r";\s*$|^\s*endfunction\b"),
    Language("slim", ("slim",), LIKE_C, r"\binitialize\(\)"),
    Language("neuron", ("hoc",), LIKE_C, r"^\s*(proc|objref|load_file)\b"),
    Language("nonmem", ("ctl", "mod"), (";",), r"^\$PROB"),
    Language("ampl", ("mod",), ("#",), r"^\s*(subject to|s\.t\.) "),
    Language("praat", ("praat",), ("#", ";")),
    Language("macaulay2", ("m2",), ("--",), r"\b(ideal|needsPackage|loadPackage)\b"),
    Language("maxima", ("wxm",), ("/*",)),
    Language("magma", ("magma", "mgm"), LIKE_C),
    Language("gap", ("g", "gap", "gi"), ("#",), r"^\s*(od|fi);|\bLoadPackage\("),
    Language("visual basic", ("bas", "vb", "vba"), ("'",), r"(?i)^\s*end (sub|function)\b"),
    Language("pascal", ("pas",), ("//", "{")),
    Language("f#", ("fs", "fsx"), ("//",), r"^(open|let|module) "),
    Language("lisp", ("lisp",), (";",)),
    Language("erlang", ("erl",), ("%",)),
    Language("nim", ("nim",), ("#",)),
    Language("mojo", ("mojo",), ("#",)),
    # Most Lua in research repositories filters documents.
    Language("lua", ("lua",), ("--",), r"""require\W+(torch|nn)\b"""),
)

PATTERNS = tuple(dict.fromkeys(f"*.{suffix}" for language in LANGUAGES for suffix in language.suffixes))

_END_OF_NETLOGO_CODE = "@#$#@#$#@"


def read(path: str, data: bytes) -> tuple[Program, ...]:
    text, suffix = decode(data), path.rpartition(".")[2].lower()
    if "\0" in text:
        return ()
    for language in LANGUAGES:
        if suffix in language.suffixes and re.search(language.sign, text, re.MULTILINE):
            # A Mathematica notebook is mostly output and layout, so its input cells are counted.
            size = lines_of_code(text, language.comments) if suffix != "nb" else text.count('"Input"')
            return (Program(path, language.name, size=size, analysed=False),) if size else ()
    return ()


def lines_of_code(text: str, comments: tuple[str, ...]) -> int:
    lines = map(str.strip, text.partition(_END_OF_NETLOGO_CODE)[0].split("\n"))
    return sum(line not in ("", "*") and not line.startswith(comments) for line in lines)
