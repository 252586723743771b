# Python's built-in functions and standard library. docs/architecture.md describes the format.
version: 1
launch: [python, FILE]
package-file: __init__.py
built-ins: builtins.
make-folder: [import os, 'os.makedirs("FOLDER", exist_ok=True)']
remedies:
  root: 'Build it from the script''s own place, as in `Path(__file__).resolve().parent / "data"`.'
  root-in-notebook: 'Write it from the notebook''s own folder, as in `../data`.'
  folder: 'Put `os.makedirs("FOLDER", exist_ok=True)` before this line, with `import os`.'
  person: 'Write the value into the script, or take it from an argument that has a default.'

# What needs no definition, with what IPython, Snakemake and Python 2 add.
names: >-
  ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
  BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
  ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup
  FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
  IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError
  ModuleNotFoundError NameError NotADirectoryError NotImplemented NotImplementedError OSError OverflowError
  PendingDeprecationWarning PermissionError ProcessLookupError RecursionError ReferenceError ResourceWarning RuntimeError
  RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError
  TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning
  UserWarning ValueError Warning ZeroDivisionError __build_class__ __builtins__ __debug__ __doc__ __import__ __loader__
  __name__ __package__ __path__ __spec__ __annotations__ __class__ __qualname__ __module__ __dict__ __all__
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright
  credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash
  help hex id input int isinstance issubclass iter len license list locals map max memoryview min next object oct open
  ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type
  vars zip display get_ipython In Out _ __ ___ snakemake r profile xrange unicode raw_input execfile basestring long
  unichr reduce reload file cmp

# Methods that a library calls on an object of the repository's class, with what that shows.
hooks: {
  __getitem__: for-training, __iter__: for-training, training_step: for-training, train_dataloader: for-training,
  __next__: "", validation_step: "", setup: "", __del__: "",
}
# Those that a library's base class calls, and the bases that call none.
hooks-of-bases: _?on_\w+|(before|after|visit)_\w+|handle_(data|starttag|endtag)|emit|prepare_data
idle-bases: object abc.ABC
# A file is surveyed only if it has one of these patterns. No row that loads, runs or searches can apply without one.
reaches-out: >-
  subprocess system\b(?![\x20](?!as\b)\w|\.) popen\b runpy\b exec\b execfile\b import_module\b __import__ pip\b(?![\x20]install) addsitedir\b get_ipython importr\b
  sys\.path from\ssys\b sys\sas\b papermill\b excel\b Excel parquet\b feather\b hdf\b to_markdown\b read_html\b
  read_spss\b write_image\b
called-as: [__call__, forward, call]
# The methods by which a class gives an operator its meaning: for an object on the left, and on the right.
operator-methods: {
  +: [__add__, __radd__], "-": [__sub__, __rsub__], "*": [__mul__, __rmul__], /: [__truediv__, __rtruediv__],
  "@": [__matmul__, __rmatmul__], "|": [__or__, __ror__], "&": [__and__, __rand__], ">>": [__rshift__, __rrshift__],
  "<<": [__lshift__, __rlshift__],
}

# They neither use a path nor change what they are given.
only-look: >-
  print display info debug warning warn error critical exception log count index format startswith removeprefix endswith keys items
  values title xlabel ylabel set_title set_xlabel set_ylabel text annotate sort reverse isinstance repr type hash
shows: print display
# The attribute that holds a function's name.
own-name: __name__
# They give what a worker has returned, or raise its error.
await: .result .get
# They go through an open file to its end.
drain: .read .readlines
rewind: .seek
# What they give can be gone through only once. Any function that is given it does so, but for these.
lazy: csv.reader csv.DictReader lines-that-differ
leave-lazy: next print isinstance tqdm.tqdm
# They write into an array that they are given.
fill-the-first: numpy.copyto numpy.put numpy.place numpy.putmask numpy.fill_diagonal
filled-keywords: out
# What they give may share its memory with their array, as a slice does.
give-views: $T $flat .ravel .reshape .view .squeeze .transpose numpy.asarray numpy.ravel numpy.reshape
# They make no new result of their arguments.
only-write-down: list array asarray DataFrame Series approx float int str dict Path join

# Asking a mapping for a key that it lacks is an error.
demands-keys: true

calls:
  # Texts
  - {does: to-text, value: 0, names: str os.fspath}
  - {does: to-number, value: 0, whole: true, names: int}
  - {does: to-number, value: 0, names: float}
  - {does: field, value: 0, form: 1, names: format}
  - {does: format, text: self, names: <text>.format}
  - {does: collapse, separator: self, parts: 0, names: <text>.join}
  - does: text-method
    text: self
    arguments: 0*
    names:
      <text>.: >-
        lower upper title capitalize strip lstrip rstrip partition rpartition zfill rjust
        ljust startswith endswith removeprefix removesuffix
  - {does: text-method, text: self, arguments: 0*, when: {'1': []}, names: <text>.replace}
  - {does: text-method, text: self, arguments: 0*, shared: true, names: {<text>.: split rsplit splitlines}}
  - {does: same, value: self, names: {<text>.: encode decode as_posix __str__}}
  - {does: replace, pattern: 0 pattern, new: 1 repl, text: 2 string, names: re.sub}
  - {does: constant, kind: pattern, about: 0 pattern, names: re.compile}
  - {does: same, value: 0, names: shlex.quote textwrap.dedent urllib.request.Request typing.Final}
  - {does: words, text: 0, names: shlex.split}

  # Lists and mappings
  - {does: listing, items: 0, shared: true, names: list collections.deque}
  - {does: listing, items: 0, unless: {'1': []}, names: tuple iter}
  - {does: call, function: 0, when: {'1': []}, names: iter}
  - {does: listing, items: 0, shared: true, sorts: true, key: key, reverses: reverse, names: sorted natsort.natsorted}
  - {does: listing, items: self, in-place: true, sorts: true, key: key, reverses: reverse, names: <list>.sort}
  - {does: listing, items: self, in-place: true, reverses: true, names: <list>.reverse}
  - {does: listing, items: 0, shared: true, distinct: true, unordered: true, names: set frozenset}
  - {does: listing, items: 0, shared: true, distinct: true, names: <set>}
  - {does: listing, items: self, in-place: true, without: 0, names: {<list>.: remove discard difference_update}}
  - {does: listing, items: self, shared: true, without: 0, names: <list>.difference}
  - {does: listing, in-place: true, names: <list>.clear}
  - {does: listing, items: 0, reverses: true, names: reversed}
  - {does: mapping, shared: true, names: dict collections.OrderedDict types.SimpleNamespace argparse.Namespace}
  - {does: range, start: 0, stop: 1, step: 2, names: range xrange tqdm.trange tqdm.auto.trange}
  - {does: zip, items: 0*, once-only: true, names: zip}
  - {does: zip, items: 0*, pads: true, once-only: true, names: itertools.zip_longest}
  - {does: enumerate, items: 0, start: 1 start, defaults: {start: 0}, once-only: true, names: enumerate}
  - {does: once-only, items: 0, names: <generated>}
  - {does: product, items: 0*, names: itertools.product}
  - {does: length, value: 0, names: len}
  - {does: quantify, items: 0, any: true, names: any}
  - {does: quantify, items: 0, names: all}
  - {does: entries, mapping: self, part: keys, names: <mapping>.keys}
  - {does: entries, mapping: self, part: values, names: <mapping>.values}
  - {does: entries, mapping: self, part: both, names: <mapping>.items}
  - {does: get, from: self, key: 0, default: 1, names: <mapping>.get}
  - {does: get, from: self, key: 0, default: 1, removes: true, names: <mapping>.pop}
  - {does: get, from: self, key: 0, default: 1, sets: true, names: <mapping>.setdefault}
  - {does: append, items: 0, names: <list>.append <unknown>.append}
  - {does: append, items: 0, distinct: true, names: <list>.add}
  - {does: append, items: 0, each: true, names: <list>.extend <unknown>.extend}
  - {does: append, items: 0, each: true, distinct: true, names: <list>.update}
  - {does: update, with: 0*, names: <mapping>.update}
  - {does: disturb, to: 0 x, reorders: true, names: random.shuffle numpy.random.shuffle heapq.heapify}
  - {does: disturb, to: 0, names: {heapq.: heappush heappop heappushpop heapreplace, bisect.: insort insort_left insort_right}}
  - {does: copy-value, value: self 0, shared: true, names: <list>.copy <mapping>.copy copy.copy}
  - {does: copy-value, value: 0, shared: true, deep: true, names: copy.deepcopy}
  - does: same
    value: 0 iterable
    names: >-
      vars tqdm.tqdm tqdm.auto.tqdm tqdm.notebook.tqdm rich.progress.track joblib.delayed dask.delayed torch.compile
      torch.nn.DataParallel torch.nn.parallel.DistributedDataParallel contextlib.closing jax.jit
      easydict.EasyDict omegaconf.OmegaConf.create
  - {does: same, value: 1, names: typing.cast}
  - {does: same, value: default, when: {default: []}, names: dataclasses.field pydantic.Field}
  - {does: call, function: default_factory, when: {default_factory: []}, names: dataclasses.field pydantic.Field}
  - {does: is-instance, value: 0, kind-of: 1, names: isinstance}

  # Functions and classes
  - {does: class-of-fields, name: 0 typename, fields: 1 field_names, names: collections.namedtuple}
  - {does: changed-copy, value: 0, names: dataclasses.replace copy.replace attr.evolve attrs.evolve}
  - {does: changed-copy, value: self, changes: update, names: ._replace .model_copy}
  - {does: map, function: 0, items: 1*, task: items, once-only: true, names: map .imap .imap_unordered}
  - {does: map, function: 0, items: 1*, task: items, eager-in: [multiprocessing, pandas], names: .map}
  - {does: map, function: 0, items: 1, spreads: true, names: .starmap}
  - {does: map, function: 0, items: 1, filters: true, once-only: true, names: filter}
  - {does: call, function: 0, more: 1*, passes-keywords: true, task: method, names: .submit}
  - {does: call, function: 0 func, arguments: 1 args, task: method, names: .apply_async}
  - {does: call, function: target, arguments: args, when: {target: []}, task: nothing, names: multiprocessing.Process threading.Thread}
  - {does: view, kind: worker, property: true, names: <object>.start}
  - {does: call, method: run, task: nothing, names: <worker>.()}
  - {does: call, function: 0 main fn, unseen: true, names: absl.app.run torch.multiprocessing.spawn}
  - {does: call, function: 0, more: 1*, passes-keywords: true, later: true, names: functools.partial}
  - {does: super, names: super}
  - {does: variable, object: 0, name: 1, names: getattr}
  - {does: variable, object: 0, name: 1, value: 2, names: setattr}
  - {does: view, kind: fields, property: true, names: <object>.__dict__}
  - {does: same, value: self, property: true, names: <mapping>.__dict__}
  - {does: set-fields, names: <fields>.update}
  # The class is a library's, and may be a mapping whose keys are its attributes.
  - {does: view, kind: update, property: true, names: <object>.update}
  - {does: set-fields, only-known: true, names: <update>.()}
  - {does: view, kind: setter, property: true, names: <property>.setter}
  - {does: add-setter, function: 0, names: <setter>.@}
  - {does: define-names, names: globals locals sympy.var}
  - {does: variable, name: 0, value: 1, elsewhere: 0, names: "<globals>.[]="}
  - {does: constant, kind: globals, names: globals}
  - {does: variable, name: 0, names: "<globals>.[] <globals>.get"}
  - {does: constant, gives: own-name, names: <globals>.items <globals>.values inspect.getmembers .__subclasses__ operator.methodcaller}
  - {does: define-each, with: 0*, names: <globals>.update}
  - {does: decorate, function: 0, kind: static, names: staticmethod}
  - {does: decorate, function: 0, kind: class, names: classmethod}
  - {does: decorate, function: 0, kind: property, names: property functools.cached_property}
  - {does: decorate, function: 0, kind: context, names: contextlib.contextmanager}
  - {does: decorate, function: 0, kind: generic, names: functools.singledispatch functools.singledispatchmethod}
  - {does: constant, kind: decorator, detail: remembering, names: functools.lru_cache}
  - {does: decorate, function: 0, kind: remembering, names: functools.cache functools.lru_cache}
  - {does: constant, kind: decorator, detail: compiled, unless: {forceobj: [true]}, names: numba.njit numba.jit}
  - {does: decorate, function: 0, kind: compiled, names: numba.njit numba.jit}
  - {does: decorate, function: 0, names: <decorator>.@ <decorator>.()}
  - {does: replace-name, name: 0 target, value: 1 new, names: {unittest.mock. mock.: patch}}
  - {does: replace-name, object: 0 target, name: 1 attribute, value: 2 new, names: {unittest.mock. mock.: patch.object}}

  # What becomes of an error
  - {does: constant, kind: catcher, about: 0*, names: contextlib.suppress pytest.raises .assertRaises}
  - {does: constant, kind: catcher, unless: {reraise: [true]}, names: loguru.logger.catch}
  - {does: constant, kind: managers, names: {contextlib.: ExitStack AsyncExitStack}}
  - {does: enter-manager, manager: 0 cm, names: {<managers>.: enter_context enter_async_context}}
  - {does: mark, mark: errors-off, names: {<managers>.: push push_async_exit}}
  - {does: handle-errors, handler: 0, names: sys.excepthook=}
  - {does: handle-errors, handler: 0, more: 1*, names: atexit.register}
  - {does: await, value: 0 main future, names: <await> asyncio.run .run_until_complete}
  - {does: constant, when: {return_exceptions: [true]}, names: asyncio.gather}
  - {does: constant, names: asyncio.wait}

  # Paths
  - {does: join-path, parts: 0*, names: {os.path. posixpath.: join, pathlib.: Path PurePath PosixPath PurePosixPath}}
  - {does: join-path, parts: self 0*, names: .joinpath}
  - {does: path-part, path: 0, part: folder, names: os.path.dirname}
  - {does: path-part, path: 0, part: after-folder, names: os.path.basename}
  - {does: path-part, path: 0, part: normal, names: os.path.normpath os.path.relpath}
  - {does: path-part, path: 0, part: folder-and-name, names: os.path.split}
  - {does: path-part, path: 0, part: rest-and-suffix, names: os.path.splitext}
  - {does: path-part, path: self, part: parent, property: true, names: <text>.parent}
  - {does: path-part, path: self, part: parents, property: true, names: <text>.parents}
  - {does: path-part, path: self, part: name, property: true, names: <text>.name}
  - {does: path-part, path: self, part: stem, property: true, names: <text>.stem}
  - {does: path-part, path: self, part: suffix, property: true, names: <text>.suffix}
  - {does: with-part, path: self, new: 0, part: name, names: .with_name}
  - {does: with-part, path: self, new: 0, part: stem, names: .with_stem}
  - {does: with-part, path: self, new: 0, part: suffix, names: .with_suffix}
  - {does: absolute, path: 0, names: os.path.abspath os.path.realpath}
  - {does: absolute, path: self, names: <text>.resolve <text>.absolute}
  - {does: same, value: self 0, names: os.path.expanduser <text>.expanduser}
  - {does: with-variables, text: 0, names: os.path.expandvars}
  - {does: constant, value: "~", gives: home, names: pathlib.Path.home}
  - {does: this-file, property: true, not-within: notebook, names: __file__}
  - {does: load-environment, path: 0 dotenv_path, names: dotenv.load_dotenv}
  - {does: hitch, within: script, reason: NAME() exists only inside IPython or Jupyter, names: display get_ipython}
  - {does: constant, value: /, property: true, names: os.sep os.path.sep}
  - {does: constant, value: .., property: true, names: os.pardir os.path.pardir}
  - {does: constant, value: ., property: true, names: os.curdir os.path.curdir}
  - {does: constant, value: /dev/null, property: true, names: os.devnull}
  - does: project-root
    parts: 0*
    markers: .here .git *.Rproj pyproject.toml setup.py requirements.txt
    names: pyprojroot.here pyprojroot.here.here pyhere.here

  # Folders and files
  - {does: working-folder, names: os.getcwd pathlib.Path.cwd}
  - {does: change-folder, path: 0 path, names: os.chdir}
  - {does: change-folder, path: 0 path, context: true, names: contextlib.chdir}
  - {does: make-folder, path: 0 path, insists: true, names: os.mkdir}
  - {does: make-folder, path: 0 name, parents: true, insists: true, tolerates: 2 exist_ok, names: os.makedirs}
  - {does: make-folder, path: 0 path, parents: true, names: tensorflow.io.gfile.makedirs}
  - does: make-folder
    path: 0 log_dir logdir location dir_name name
    when: {0 log_dir logdir location dir_name name: []}
    parents: true
    names:
      torch.utils.tensorboard. torch.utils.tensorboard.writer. tensorboardX.: SummaryWriter
      tensorflow.summary.: create_file_writer FileWriter
      mmcv. mmcv.utils. mmengine. mmengine.utils.: mkdir_or_exist
      distutils.dir_util.: mkpath
      joblib.: Memory
  - {does: make-folder, path: self, parents: 1 parents, insists: true, tolerates: 2 exist_ok, names: .mkdir}
  - {does: exists, path: self 0 path, names: os.path.exists os.path.lexists .exists}
  - {does: exists, path: self 0 path, kind: file, names: os.path.isfile .is_file}
  - {does: exists, path: self 0 s, kind: folder, names: os.path.isdir .is_dir}
  - {does: list, path: 0 path, unordered: true, shared: true, needs-folder: true, names: os.listdir}
  - {does: list, path: self 0, full: true, unordered: true, needs-folder: true, names: <text>.iterdir os.scandir}
  - {does: list, path: 0 pathname, globs: true, unordered: true, shared: true, names: glob.glob glob.iglob}
  - {does: list, path: self, glob: 0 pattern, unordered: true, names: .glob}
  - {does: list, path: self, glob: 0 pattern, recursive: true, unordered: true, names: .rglob}
  - {does: constant, gives: unordered, names: os.walk}
  - {does: remove, path: 0 path, insists: true, names: os.remove os.unlink}
  - {does: remove, path: self, insists: true, tolerates: 0 missing_ok, names: <text>.unlink}
  - {does: remove, path: self 0 path name, recursive: true, names: os.rmdir os.removedirs <text>.rmdir}
  - {does: remove, path: 0 path, recursive: true, insists: true, tolerates: 1 ignore_errors onerror onexc, names: shutil.rmtree}
  - {does: write, path: self, names: <text>.touch}
  - {does: may-make, path: 0 path, names: os.open}
  - {does: copy, path: 0 src, to: 1 dst, names: shutil.copy shutil.copy2 shutil.copyfile}
  - {does: copy, path: 0 src, to: 1 dst, links: true, names: os.link}
  - {does: copy, path: 0 src, to: 1 dst, links: true, from-its-folder: true, names: os.symlink}
  - {does: copy, path: 0 target, to: self, links: true, from-its-folder: true, names: .symlink_to}
  - {does: copy, path: 0 target, to: self, links: true, names: .hardlink_to}
  - {does: copy, path: 0 src, to: 1 dst, makes-folder: true, names: shutil.copytree}
  - {does: copy, path: 0 src, to: 1 dst, moves: true, names: shutil.move os.rename os.replace}
  - {does: copy, path: self, to: 0 target, moves: true, names: <text>.rename}
  - {does: copy, path: self, to: 0 target, moves: true, unless: {'1': []}, names: <text>.replace}
  - {does: open, path: 0 file name, mode: 1 mode, kind: archive, names: zipfile.ZipFile tarfile.open}
  - {does: unpack, path: self, to: 0 path, names: .extractall}
  - {does: unpack, path: self, to: 1 path, names: <archive>.extract}
  - {does: constant, kind: file, names: <archive>.open <archive>.extractfile io.StringIO io.BytesIO}
  - {does: unpack, path: 0 filename, to: 1 extract_dir, names: shutil.unpack_archive}
  - {does: write, path: 0 base_name, suffix: .zip, insists: true, when: {1 format: [zip]}, names: shutil.make_archive}
  - {does: may-make, path: 0 base_name, names: shutil.make_archive}
  - {does: temporary, kind: folder, object: true, names: tempfile.TemporaryDirectory}
  - {does: temporary, kind: folder, names: tempfile.mkdtemp tempfile.gettempdir}
  - {does: temporary, kind: file, object: true, suffix: suffix, names: tempfile.NamedTemporaryFile tempfile.TemporaryFile}
  - {does: about, property: true, names: <file>.name <folder>.name}
  - {does: constant, kind: file, property: true, names: sys.stdin sys.stdout sys.stderr}
  - {does: read, path: 0 file, or-contents: true, names: {pickle. cPickle. dill. cloudpickle.: load}}
  - {does: read, path: 0 file_, settings: true, names: toml.load omegaconf.OmegaConf.load}
  - does: read
    path: 0 stream fp
    settings: true
    or-contents: true
    names: {json. tomllib. tomli.: load, yaml.: load safe_load full_load}
  - {does: read, path: 0 s, settings: true, only-contents: true, names: {json. tomllib. tomli.: loads}}
  - {does: sections, names: {configparser.: ConfigParser RawConfigParser}}
  - {does: fill-sections, path: 0 filenames, settings: true, optional: true, names: <sections>.read}
  - {does: fill-sections, names: {<sections>.: "read_file read_string read_dict set []= update"}}
  - {does: section-entry, keys: 0*, names: {<sections>.: "[] get"}}
  - {does: read, path: 0 file_name, suffix: .mat -, names: scipy.io.loadmat}
  - {does: write, path: 0 file_name, suffix: .mat, names: scipy.io.savemat}
  - {does: write, path: 0 file, suffix: .npy, insists: true, names: numpy.save jax.numpy.save}
  - {does: write, path: 0 file, suffix: .npz, insists: true, names: numpy.savez numpy.savez_compressed scipy.sparse.save_npz}
  - {does: write, path: 0 fname, suffix: .png, suffix-from: format, names: .savefig}
  - {does: write, path: 0 path store, makes-folder: true, and-more: true, names: .save_pretrained .save_to_disk .to_zarr}
  - {does: write, path: file, only-handles: true, names: print}
  - {does: write, path: 0 filename, append: true, names: logging.FileHandler}
  - {does: write, path: filename, append: true, names: logging.basicConfig}

  # The process
  - {does: arguments, demanded: true, before: FILE, property: true, names: sys.argv}
  - {does: set-arguments, words: 0, names: sys.argv=}
  - {does: constant, value: python, property: true, names: sys.executable}
  - {does: constant, value: linux, gives: machine, property: true, names: sys.platform}
  - {does: constant, value: posix, gives: machine, property: true, names: os.name}
  - {does: constant, value: Linux, gives: machine, names: platform.system}
  - {does: constant, value: reader, gives: machine, names: getpass.getuser os.getlogin socket.gethostname platform.node}
  - {does: own-modules, property: true, names: sys.modules}
  - {does: environment-object, property: true, names: os.environ}
  - {does: environment, name: 0 key, default: 1 default, defaults: {default: null}, names: os.getenv <environment>.get}
  - {does: environment, name: 0, insists: true, names: "<environment>.[]"}
  - {does: set-environment, name: 0, value: 1, names: "<environment>.[]= os.putenv"}
  - {does: set-environment, name: 0, value: 1, keeps: true, names: <environment>.setdefault}
  - {does: set-environment, with: 0, names: <environment>.update}
  - {does: search-path, path: -1, names: sys.path.append sys.path.insert sys.path.extend site.addsitedir os.sys.path.append sys.path=}
  - {does: exit, text-fails: true, status: 0, names: sys.exit exit quit os._exit}
  - {does: prompt, reads-input: true, names: input raw_input}
  - {does: prompt, names: getpass.getpass google.colab.files.upload google.colab.drive.mount}
  - {does: prompt, names: {tkinter.filedialog. tkFileDialog.: askopenfilename askopenfilenames askdirectory asksaveasfilename}}

  # Options
  - does: declare-option
    flags: 0*
    default: default
    dest: dest
    action: action
    required: required
    convert: type
    count: nargs
    is-flag: is_flag
    counts: count
    constant: const flag_value
    names: .add_argument .add_option click.option click.argument
  # Which of the options count is then not known.
  - {does: subcommands, dest: dest, names: .add_subparsers}
  - {does: subcommand, name: 0 name, aliases: aliases, names: <subcommands>.add_parser}
  - {does: constant, kind: idle-parser, names: <idle-parser>.*}
  - {does: set-defaults, names: .set_defaults}
  - {does: declare-option, names: .add_argparse_args}
  - {does: parse-options, words: 0 args, names: .parse_args}
  - {does: parse-options, words: 0 args, and-the-rest: true, names: .parse_known_args}
  - {does: same, value: 0 default, names: typer.Option typer.Argument}
  - {does: constant, kind: decorator, detail: command, names: .command}
  - {does: start-commands, function: 0 component function, names: fire.Fire typer.run tyro.cli argh.dispatch_command}
  - {does: start-commands, of: typer, names: .()}

  # Other code
  - {does: include, path: 0 path_name, among: 1 init_globals, own-scope: true, names: runpy.run_path}
  - {does: include, path: 0, global: true, suffix: .py, names: execfile <run>}
  - {does: include, path: 0 input_path, apart: true, folder: cwd, variables: 2 parameters, names: papermill.execute_notebook}
  - {does: evaluate, code: 0, defines: true, names: exec}
  - {does: evaluate, code: 0, names: eval}
  - {does: same, value: 0, names: compile}
  - {does: import, package: 0 name, must-be-named: true, unless: {1 package: []}, names: importlib.import_module __import__ importlib.__import__ runpy.run_module}
  - {does: import, package: 0 name, when: {1 package: []}, names: importlib.import_module __import__}
  - {does: load-package, package: 0 name, language: r, names: rpy2.robjects.packages.importr}
  - {does: shell, command: 0 command, waited: true, names: os.system}
  - {does: shell, command: 0 cmd, captures: true, names: os.popen subprocess.getoutput subprocess.getstatusoutput}
  - {does: shell, command: 0 args, folder: cwd, variables: env, names: subprocess.call}
  - {does: shell, command: 0 args, folder: cwd, variables: env, check: check, status: returncode, names: subprocess.run}
  - {does: shell, command: 0 args, folder: cwd, variables: env, captures: true, names: subprocess.Popen}
  - {does: shell, command: 0 args, folder: cwd, variables: env, check: true, names: subprocess.check_call subprocess.check_output}
  - {does: shell, command: 0 args, program: pip, names: pip.main pip._internal.main pip._internal.main.main pip._internal.cli.main.main}
