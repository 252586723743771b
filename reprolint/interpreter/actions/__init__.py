"""What each `does` of a table means."""

from reprolint.interpreter.actions import (
    checking,
    code,
    collections,
    disk,
    folders,
    options,
    packages,
    paths,
    randomness,
    suites,
    texts,
)
from reprolint.interpreter.site import Action

ACTIONS: dict[str, Action] = {
    name: action
    for module in (checking, code, collections, disk, folders, options, packages, paths, randomness, suites, texts)
    for name, action in module.ACTIONS.items()
}
