# Caches on disk, which may hold results of an earlier run. docs/running.md describes the keys.
version: 1

calls:
  - {does: mark, mark: store, when: {cache.path: []}, notes: {path: cache.path}, names: opts_chunk$set}

  - {does: mark, mark: store, keyed: true, notes: {path: 0 path}, holds: '{path}/[0-9a-f]{8,128}', names: cache_filesystem}
  - {does: mark, mark: store, keyed: true, notes: {path: 0 dir}, holds: '{path}/[a-z0-9_-]+\.rds', names: cache_disk}
  - does: mark
    mark: store
    keyed: true
    notes: {path: 0 path}
    holds: '{path}/(config/\w+|data/[0-9a-f]+\.rds|keys/[^/]+/[^/]+)'
    names: storr_rds
  - {does: constant, kind: store, about: 0 path dir, names: cache_filesystem cache_disk storr_rds}
  - {does: constant, kind: store, about: 0*, names: cache_layered}
  - {does: mark, mark: takes, notes: {store: self, key: 0 key}, names: <store>.get}
  - {does: mark, mark: puts, notes: {store: self, key: 0 key, value: 1 value}, names: <store>.set}
  - {does: nothing, names: <store>.get <store>.set}
  - {does: mark, mark: puts, when: {cache: []}, notes: {store: cache, function: 0 f}, names: memoise memoize}

  - {does: enter, mark: storing, notes: {owner: 2 file}, defaults: {owner: cache}, names: cache_rds}
  - does: mark
    mark: store
    notes: {path: 3 dir}
    defaults: {path: cache}
    holds: '(.*/)?(?P<owner>[^/]+)_[0-9a-f]{32}\.rds'
    names: cache_rds
  - {does: enter, mark: storing, notes: {owner: 2 id}, names: cache_exec}
  - does: mark
    mark: store
    notes: {path: 1 path}
    defaults: {path: cache}
    holds: '{path}/(?P<owner>[^/]+)/[0-9a-f]{32}\.\w+'
    names: cache_exec
  - {does: run, code: 0 expr, lazy: 0 expr, names: cache_rds cache_exec}

  - {does: mark, mark: store, lasts: true, notes: {path: 0 path}, holds: &rcache '.+\.Rcache', names: setCacheRootPath}
  - {does: mark, mark: store, lasts: true, when: {R.cache.rootPath: []}, notes: {path: R.cache.rootPath}, holds: *rcache, names: options}

  - {does: mark, mark: store, notes: {path: 1 dbname dbdir}, filled-by: 'insert\s+(or|into)|create\s+table|dbWriteTable', names: dbConnect}
