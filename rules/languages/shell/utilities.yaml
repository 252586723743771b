# What common programs do with files. A command's operands are its arguments, and its options are keywords.
version: 1
# The options that take a value.
valued:
  tar: -f -C --file --directory --strip-components
  unzip: -d -P
  mkdir: -m
  curl: -o --output -H -u -A -X -d --retry
  wget: -O -P --output-document --directory-prefix -t
  head: -n -c
  tail: -n -c
  sort: -k -t -o --output
remedies:
  root: Write the path from the top of the repository.
  folder: Put `mkdir -p FOLDER` before this line.
calls:
  - {does: make-folder, path: 0, parents: -p --parents, for-each: true, names: mkdir}
  - {does: remove, path: 0*, recursive: -r -R --recursive, names: rm}
  - {does: copy, path: 0, to: 1, names: cp rsync}
  - {does: copy, path: 0, to: 1, optional: true, unless: {-s --symbolic: []}, names: ln}
  - {does: copy, path: 0, to: 1, optional: true, from-its-folder: true, when: {-s --symbolic: []}, unless: {-r --relative: []}, names: ln}
  - {does: copy, path: 0, to: 1, optional: true, when: {-r --relative: []}, names: ln}
  - {does: copy, path: 0, to: 1, moves: true, names: mv}
  - {does: write, path: 0, for-each: true, append: -a, names: tee}
  - {does: write, path: 0, for-each: true, append: true, names: touch}
  - {does: read, path: 0, for-each: true, names: cat head tail sort}
  - {does: unpack, path: -f --file, to: -C --directory, when: {-x --extract: []}, names: tar}
  - {does: write, path: -f --file, when: {-c --create: []}, names: tar}
  - {does: unpack, path: 0, to: -d, flat: -j, unless: {-l -p -t: []}, names: unzip}
  - {does: write, path: -o --output, names: curl sort}
  - {does: write, path: -O --output-document, names: wget}
  - {does: read, path: 0, names: <read> <prerequisite>}
  - {does: write, path: 0, makes-folder: true, names: <product>}
  - {does: include, path: 0, apart: true, names: <start>}
  - {does: change-folder, path: 0, names: cd}
  - {does: may-make, path: 0*, names: <may-make>}
