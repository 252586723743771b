"""Reads a Snakefile with what it includes, its modules and its configuration."""

import ast
import posixpath
import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from reprolint.facts.ci import Caveat
from reprolint.facts.pipelines import Launch, Pipeline, StepFile
from reprolint.languages.pipelines import MOST_FILES, Source
from reprolint.languages.pipelines.places import absent, located, rooted
from reprolint.languages.pipelines.snakemake.effects import folders_made, kind_of, may_write, names_bound
from reprolint.languages.pipelines.snakemake.rules import Directive, Rule, image_of, step_of
from reprolint.languages.pipelines.snakemake.syntax import as_python
from reprolint.languages.pipelines.snakemake.values import absent_keys, evaluate, given_setting, plain, text_of
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.python_lines import parse_strictly
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import MalformedError, UnreadableError

_USE = re.compile(r"(.+?)(?: from (\w+))?(?: exclude (.+?))?(?: as (\S+))?")
_CHANGING = ("append", "extend", "update", "insert", "remove", "pop", "add", "setdefault")


def read(launch: Launch, source: Source) -> Pipeline:
    home = posixpath.dirname(launch.path)
    usual = posixpath.dirname(home) if posixpath.basename(home) == "workflow" else home
    reader = _Reader(launch, source, usual if launch.folder is None else launch.folder, set(), [])
    try:
        reader.include(launch.path, Location(launch.path, 1), None)
        has_blocks = any(rule.run for rule in reader.rules)
        bound = {name for module in reader.parsed for name in names_bound(module)} if has_blocks else set()
        known = None if reader.gaps or "*" in bound else bound
        steps = tuple(step_of(rule, reader.folder, reader.defaults, known) for rule in reader.rules)
    except RecursionError:
        return Pipeline(
            "snakemake", launch.path, usual, gaps=(Caveat("it is nested too deeply", Location(launch.path)),)
        )
    files, image = frozenset(reader.files), image_of(reader.defaults, None)
    found = Pipeline("snakemake", launch.path, reader.folder, steps, files, image, reader.goal, tuple(reader.gaps))
    return replace(
        found,
        acts=reader.acts,
        folders=tuple(reader.folders),
        absent_settings=tuple(reader.absent_settings),
        absent_key=reader.absent_key,
    )


def _keyword(node: ast.AST) -> tuple[str, ast.Call] | None:
    """What the rewriting to Python has made of a block or a directive."""
    call = (
        node.items[0].context_expr if isinstance(node, ast.With) else node.value if isinstance(node, ast.Expr) else None
    )
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id.endswith("_"):
        return call.func.id[:-1], call
    return None


def _updated(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _updated(old.get(key), value) for key, value in new.items()}


class _Reader:
    def __init__(self, launch: Launch, source: Source, folder: str, files: set[str], gaps: list[Caveat]) -> None:
        self._launch, self._source = launch, source
        self.folder, self.files, self.gaps = folder, files, gaps
        self.rules: list[Rule] = []
        self.defaults: dict[str, Directive] = {}
        self.goal = ""
        self.acts = False
        self.folders: list[StepFile] = []
        self.absent_settings: list[StepFile] = []
        self.absent_key: Caveat | None = None
        self.parsed: list[ast.Module] = []
        self._is_validated = False
        self._modules: dict[str, list[Rule]] = {}
        self._chain: list[str] = []
        self._seen: set[str] = set()
        self._text = ""
        self.names: dict[str, Any] = {"config": {}, "rules": {}}
        self._configure(None)

    def _configure(self, path: str | None) -> None:
        """What the command line gives prevails."""
        for each in filter(None, (path, *self._launch.setting_files)):
            try:
                values = plain(read_yaml(self._source.text(each) or ""))
            except (MalformedError, UnreadableError):
                values = None
            self.names["config"] = _updated(self.names["config"], values if isinstance(values, dict) else {HOLE: ""})
        given = {key: given_setting(value) for key, value in self._launch.settings.items()}
        self.names["config"] = _updated(self.names["config"], given)

    def include(self, path: str, place: Location, conditional: Caveat | None) -> None:
        if path in self._seen:
            return
        self._seen.add(path)
        text = self._source.text(path) if len(self.files) + len(self.rules) < 5 * MOST_FILES else None
        if text is None:
            self.gaps.append(absent(path, place))
            return
        self.files.add(path)
        try:
            module, text = parse_strictly(as_python(text))
        except (SyntaxError, ValueError, MemoryError) as error:
            self.gaps.append(Caveat(f"{path} cannot be parsed", Location(path, getattr(error, "lineno", None))))
            return
        self.parsed.append(module)
        outer, self._text = self._text, text
        self._chain.append(path)
        self._walk(module.body, path, conditional)
        self._chain.pop()
        self._text = outer

    def _walk(self, body: Sequence[ast.stmt], path: str, conditional: Caveat | None) -> None:
        for node in body:
            folders = {"basedir": self._launch.path, "current_basedir": path}
            self.names["workflow"] = {key: rooted(posixpath.dirname(file)) for key, file in folders.items()}
            place = Location(path, node.lineno)
            if not conditional:
                self._demand(node, path)
            if found := _keyword(node):
                self._statement(*found, node, place, conditional)
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                self._call(node.value, place, conditional)
            elif isinstance(node, ast.If | ast.For | ast.Try | ast.With | ast.While):
                self.acts |= may_write(node)
                self._forget(getattr(node, "target", None))
                inner = conditional or Caveat("the rule is defined only under a condition", place)
                for part in ("body", "orelse", "finalbody"):
                    self._walk(getattr(node, part, ()), path, inner)
            else:
                self._assign(node, conditional)

    def _demand(self, node: ast.stmt, path: str) -> None:
        """Code that is not followed may set any key, and a schema may give it a default."""
        if self.absent_key or self.acts or self.gaps or self._is_validated:
            return
        is_a_rule = isinstance(node, ast.With) and (found := _keyword(node)) and found[0] == "rule"
        for part in getattr(node, "body", ()) if is_a_rule else [node]:
            head = getattr(part, "test", None) or getattr(part, "iter", part)
            for key in absent_keys(head, self.names) if not isinstance(part, ast.Try) else ():
                reason = f"nothing was seen to set {ast.unparse(key)}"
                self.absent_key = self.absent_key or Caveat(reason, Location(path, key.lineno))

    def _call(self, call: ast.Call, place: Location, conditional: Caveat | None) -> None:
        kind, values = kind_of(call), [evaluate(each, self.names) for each in call.args]
        if self._make_folders(call, place) or kind == "only-looks":
            return
        if kind == "changes-folder":
            self.folder = located(self.folder, text_of(values[0]) if values and not conditional else HOLE)
        elif kind == "validates":
            self._is_validated = True
        elif kind == "merges" and len(values) == 2 and isinstance(call.args[0], ast.Name) and not conditional:
            is_known = isinstance(values[1], dict) and HOLE not in values[1]
            self.names[call.args[0].id] = _updated(*values) if is_known else HOLE
        elif isinstance(call.func, ast.Attribute) and call.func.attr in _CHANGING:
            self._forget(call.func.value)
        else:
            self.acts |= kind != "merges"
            # It may change in place what it is given.
            for argument, value in zip(call.args, values, strict=True):
                self._forget(argument if isinstance(value, dict | list) and isinstance(argument, ast.Name) else None)

    def _make_folders(self, call: ast.Call, place: Location) -> bool:
        made = [StepFile(located(self.folder, each), place) for each in folders_made(call, self.names)]
        self.folders += made
        return bool(made)

    def _assign(self, node: ast.stmt, conditional: Caveat | None) -> None:
        self.acts |= may_write(node)
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                value = evaluate(node.value, self.names)
                self.names[name] = HOLE if conditional and name in self.names else value
            case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=key))]) if (
                isinstance(self.names.get(name), dict)
            ):
                self.names[name] = self.names[name] | {key: HOLE if conditional else evaluate(node.value, self.names)}
            case ast.Assign(targets=[target, *_]) | ast.AugAssign(target=target):
                self._forget(target)
            case ast.FunctionDef(body=[ast.Return() as only] | [ast.Expr(value=ast.Constant()), ast.Return() as only]):
                unknown = {each.arg: HOLE for each in node.args.args}
                self.names[node.name] = self.names[f"{node.name}()"] = evaluate(only.value, self.names | unknown)
            case ast.FunctionDef():
                self.names[node.name] = self.names[f"{node.name}()"] = HOLE

    def _forget(self, target: ast.expr | None) -> None:
        for node in ast.walk(target) if target else ():
            if isinstance(node, ast.Name) and node.id != "rules":
                self.names[node.id] = HOLE

    def _statement(
        self, word: str, call: ast.Call, node: ast.stmt, place: Location, conditional: Caveat | None
    ) -> None:
        directive = Directive.read(call, place.path, self.names)
        if isinstance(node, ast.With):
            rule = self._rule(
                Rule(directive.text or f"at line {place.line}", place, self.names, conditional=conditional), node
            )
            if word == "rule":
                self._add(rule)
            elif word in ("module", "subworkflow"):
                self._module(rule)
            elif word == "use":
                self._use(rule)
            elif word == "onstart":
                for each in (each for each in ast.walk(node) if isinstance(each, ast.Call)):
                    self._make_folders(each, Location(place.path, each.lineno))
        elif word == "include":
            self.include(directive.beside(directive.text), place, conditional)
        elif word == "configfile":
            self._configure(path := self._settings_file(directive.text))
            if not (conditional or self._launch.setting_files or HOLE in path or self._source.exists(path)):
                self.absent_settings.append(StepFile(path, place))
        elif word == "workdir":
            self.folder = located(self.folder, directive.text)
        else:
            self.defaults[word] = directive

    def _settings_file(self, written: str) -> str:
        """Where it lies also shows the folder that the workflow is meant to be run from."""
        if self._launch.folder is None and not self._source.exists(located(self.folder, written)):
            home = posixpath.dirname(self._launch.path)
            fitting = (
                each for each in (home, posixpath.dirname(home), "") if self._source.exists(located(each, written))
            )
            self.folder = next(fitting, self.folder)
        return located(self.folder, written)

    def _rule(self, rule: Rule, block: ast.With) -> Rule:
        for node in block.body:
            if (found := _keyword(node)) and isinstance(node, ast.With):
                rule.run = node, self._text
            elif found:
                rule.directives[found[0]] = Directive.read(found[1], rule.location.path, self.names)
        return rule

    def _add(self, rule: Rule) -> None:
        if "name" in rule.directives:
            rule.name = rule.directives["name"].text
        self.rules.append(rule)
        if isinstance(self.names["rules"], dict):
            self.names["rules"][rule.name] = {key: directive.values for key, directive in rule.directives.items()}
        if "default_target" in rule.directives or (not self.goal and len(self._chain) == 1):
            self.goal = rule.name

    def _module(self, module: Rule) -> None:
        named = module.directives.get("snakefile")
        if named is None or HOLE in named.text or "://" in named.text:
            reason = f"the steps of the module {module.name} are not in the repository"
            self.gaps.append(Caveat(reason, module.location))
            return
        path = named.beside(named.text)
        path = path if self._source.exists(path) else located(self.folder, named.text)
        inner = _Reader(replace(self._launch, folder=self.folder), self._source, self.folder, self.files, self.gaps)
        inner._seen, inner.parsed, inner.folders = set(self._chain), self.parsed, self.folders
        if "config" in module.directives:
            inner.names["config"] = module.directives["config"].values.names[""][0]
        inner.include(path, module.location, module.conditional)
        self.acts |= inner.acts
        prefix = text_of(module.directives["prefix"].text) if "prefix" in module.directives else ""
        images = {
            key: value for key, value in inner.defaults.items() if key in ("container", "singularity", "containerized")
        }
        self._modules[module.name] = [
            replace(
                rule,
                prefix=prefix,
                directives=rule.directives if image_of(rule.directives, None) else images | rule.directives,
            )
            for rule in inner.rules
        ]

    def _use(self, use: Rule) -> None:
        match = _USE.fullmatch(use.name)
        wanted, module, excluded, alias = match.groups("") if match else ("", "", "", "")
        for rule in list(self._modules.get(module, ()) if module else self.rules):
            if rule.name in re.findall(r"\w+", wanted) or (
                module and wanted == "*" and rule.name not in re.findall(r"\w+", excluded)
            ):
                name = (alias or "*").replace("*", rule.name)
                self.rules = [each for each in self.rules if each.name != name]
                conditional = use.conditional or rule.conditional
                self._add(
                    replace(rule, name=name, directives=rule.directives | use.directives, conditional=conditional)
                )
