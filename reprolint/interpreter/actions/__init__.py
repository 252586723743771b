"""What each `does` of a table means."""

from reprolint.interpreter.actions import (
    changes,
    checking,
    code,
    collections,
    disk,
    environment,
    errors,
    folders,
    logs,
    makers,
    names,
    objects,
    options,
    packages,
    paths,
    randomness,
    sections,
    steps,
    suites,
    texts,
)
from reprolint.interpreter.site import Action

_MODULES = (
    *(changes, checking, code, collections, disk, environment, errors, folders, logs, makers, names),
    *(objects, options, packages, paths, randomness, sections, steps, suites, texts),
)
ACTIONS: dict[str, Action] = {name: action for module in _MODULES for name, action in module.ACTIONS.items()}
