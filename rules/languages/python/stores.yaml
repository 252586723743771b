# Caches on disk, which may hold results of an earlier run. docs/running.md describes the keys.
version: 1

calls:
  - does: mark
    mark: store
    keyed: true
    notes: {path: &file 0 filename file}
    holds: '{path}(\.(db|dat|dir|bak|pag))?(-wal|-shm|-journal)?'
    names: &in-files shelve.open shelve.DbfilenameShelf dbm.open dbm.dumb.open dbm.gnu.open dbm.ndbm.open dbm.sqlite3.open
  - {does: constant, kind: store, about: *file, names: *in-files}
  # Its tables share one file, and so are not told apart.
  - {does: mark, mark: store, notes: {path: 0 filename}, names: sqlitedict.SqliteDict}

  - does: mark
    mark: store
    keyed: true
    notes: {path: &folder 0 directory}
    holds: '{path}/(\d{3}/)?(cache\.db(-wal|-shm)?|\w\w/\w\w/\w{28}\.val)'
    names: &in-folders {diskcache.: Cache FanoutCache Index}
  - {does: constant, kind: store, about: *folder, names: *in-folders}

  - {does: mark, mark: takes, notes: {store: self, key: 0}, names: {<store>.: "[] pop"}}
  - {does: mark, mark: takes, notes: {store: self}, names: {<store>.: items values}}
  - {does: mark, mark: takes, optional: true, notes: {store: self, key: 0 key}, names: <store>.get}
  - {does: mark, mark: puts, notes: &entry {store: self, key: 0 key, value: 1 value}, names: {<store>.: "[]= set"}}
  - {does: mark, mark: puts, notes: *entry, if-absent: true, names: {<store>.: add setdefault}}
  - {does: mark, mark: puts, notes: {store: self, value: 0}, names: <store>.update}
  # A key is no file and no address, whatever it looks like.
  - {does: nothing, names: {<store>.: "[] pop get []= set add setdefault"}}
  - {does: view, kind: memoiser, names: <store>.memoize}
  - {does: mark, mark: puts, notes: {store: self, function: 0 func}, names: {<memoiser>. <store>.: "@ () cache"}}
  - {does: same, value: 0 func, names: {<memoiser>. <store>.: "@ () cache"}}

  - does: mark
    mark: store
    notes: {path: &location 0 location cachedir}
    holds: &joblib '(.*/)?joblib/.+/(?P<owner>[^/]+)/(func_code\.py|[0-9a-f]{32}/[^/]+)'
    names: &memory joblib.Memory joblib.memory.Memory
  - {does: constant, kind: store, about: *location, names: *memory}
  - does: mark
    mark: store
    when: {memory: []}
    notes: {path: memory}
    holds: *joblib
    names: {sklearn.pipeline. imblearn.pipeline.: Pipeline make_pipeline}
  - does: mark
    mark: store
    when: {cache_dir: []}
    notes: {path: cache_dir}
    holds: '{path}/\.(?!git)[\w.]+\.(?P<owner>\w+?)(_[0-9a-f]{64})?'
    names: cachier.cachier

  - does: mark
    mark: store
    notes: {path: 0 database}
    filled-by: insert\s+(or|into)|create\s+table|to_sql
    names: sqlite3.connect duckdb.connect
