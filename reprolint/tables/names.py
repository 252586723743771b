"""How imports, PyPI distributions, conda packages and R packages are named, and which belong together."""

from functools import cache, lru_cache

from reprolint.support.resources import library_table
from reprolint.tables.dependencies import is_known
from reprolint.tables.spelling import normalise
from reprolint.tables.toolboxes import supplier_of

_STANDARD = "standard-library.yaml"
_IMPORTS = "python-imports.yaml"
_CONDA = "conda-names.yaml"
# Anything shorter is found inside unrelated names by chance.
_SHORTEST_STEM = 3


@cache
def _words(table: str, *keys: str) -> frozenset[str]:
    value = library_table(table)
    for key in keys:
        value = value[key]
    return frozenset(value.split())


def is_standard(name: str, language: str) -> bool:
    """Whether a module (dotted or not) comes with any Python since 2.7, or a name with another language."""
    if language == "python":
        return name.partition(".")[0] in _words(_STANDARD, "python")
    if language in ("r", "julia"):
        return name in _words(_STANDARD, language)
    # A toolbox has the version of the product that it is sold with.
    return supplier_of(name, language) is not None


def is_recommended(r_package: str) -> bool:
    """Whether a package is one of those that most builds of R ship with, such as MASS."""
    return r_package in _words(_STANDARD, "r-recommended")


@lru_cache(maxsize=2**14)
def distributions_of(module: str) -> tuple[str, ...]:
    """The distributions that can provide a dotted import, by its longest known prefix; () if we do not know it."""
    imports = library_table(_IMPORTS)["imports"]
    namespaces = _words(_IMPORTS, "namespaces")
    prefix = module
    while prefix:
        if prefix in imports and (prefix == module or prefix not in namespaces):
            return tuple(imports[prefix].split())
        if prefix in namespaces:
            break
        parent = prefix.rpartition(".")[0]
        # Outside a namespace a submodule is no distribution: tensorflow.io is not tensorflow-io.
        if not parent or parent in namespaces:
            name = normalise(prefix, "pypi")
            if _is_imported_by_name(name):
                return (name,)
        prefix = parent
    return ()


def _is_imported_by_name(distribution: str) -> bool:
    if distribution in _words(_IMPORTS, "same-name"):
        return True
    # `import config` is far more often somebody's own file than the distribution of that name.
    return distribution not in _words(_IMPORTS, "resemblance", "common") and is_known(distribution, "pypi")


def resembles(module: str, distribution: str) -> bool:
    """Whether the name of a distribution suggests that it provides an import."""
    name = normalise(distribution, "pypi")
    if known := distributions_of(module):
        return name in known
    if module in _words(_IMPORTS, "namespaces"):
        return name.startswith(normalise(module, "pypi") + "-")
    stem = normalise(_owned_prefix(module), "pypi").replace("-", "")
    if stem == name.replace("-", ""):
        return True
    if len(stem) < _SHORTEST_STEM or stem in _words(_IMPORTS, "resemblance", "common"):
        return False
    return name not in _distributions_with_known_imports() and stem in _likely_modules(name)


def _owned_prefix(module: str) -> str:
    """The shortest prefix of an import that a single distribution owns."""
    prefix, *rest = module.split(".")
    while rest and prefix in _words(_IMPORTS, "namespaces"):
        prefix += "." + rest.pop(0)
    return prefix


@cache
def _distributions_with_known_imports() -> frozenset[str]:
    listed = " ".join(library_table(_IMPORTS)["imports"].values()).split()
    return _words(_IMPORTS, "same-name").union(listed)


@cache
def _likely_modules(distribution: str) -> frozenset[str]:
    """What is left of a name without its decorations or its host: matplotlib-label-lines gives labellines."""
    words = distribution.split("-")
    if not _words(_IMPORTS, "resemblance", "companions").isdisjoint(words):
        return frozenset()
    stems = {"".join(words), "".join(words[1:])}
    if len(words) == 2:
        # A second word often only avoids a name that is taken. Were it a plugin, its host would be locked too.
        stems.add(words[0])
    while len(words) > 1 and _is_decoration(words[-1]):
        words.pop()
        stems |= {"".join(words), "".join(words[1:])}
    bare = "".join(words)
    stems |= {bare.removeprefix("python"), bare.removeprefix("py"), bare.removesuffix("py"), bare.rstrip("0123456789")}
    if words[0] == "scikit":
        stems.add("sk" + "".join(words[1:]))
    return frozenset(stems)


def _is_decoration(word: str) -> bool:
    is_cuda_build = word.startswith("cu") and word.removeprefix("cuda").removeprefix("cu").rstrip("x").isdigit()
    return is_cuda_build or word in _words(_IMPORTS, "resemblance", "decorations")


def provided_by_conda(conda_name: str) -> tuple[tuple[str, str], ...]:
    """The (ecosystem, name) pairs that a conda package stands for. Conda writes R names in lower case."""
    name = normalise(conda_name, "conda")
    if name in _words(_CONDA, "no-library"):
        return ()
    for prefix in _words(_CONDA, "r-prefixes"):
        if name.startswith(prefix):
            return (("cran", name.removeprefix(prefix)),)
    distributions = library_table(_CONDA)["pypi"].get(name, name).split()
    return tuple(("pypi", normalise(distribution, "pypi")) for distribution in distributions)


def provided_by_spack(spack_name: str) -> tuple[tuple[str, str], ...]:
    """The same for Spack, which puts `py-` or `r-` before a library's name."""
    prefix, _, name = spack_name.partition("-")
    if prefix == "r" and name:
        return (("cran", name),)
    renamed = library_table(_CONDA)["spack"].get(spack_name, name if prefix == "py" else "")
    return tuple(("pypi", distribution) for distribution in renamed.split())
