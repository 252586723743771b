# SAS's statements and functions, from its manuals. docs/architecture.md describes the format.
version: 1
launch: [sas, FILE]
profile: autoexec.sas
remedies:
  root: 'Set the root once, in the master file, and start SAS in that folder: `%let root = .;`.'
  folder: 'Put `options dlcreatedir; libname made "FOLDER";` before this line.'
  folders: 'Put `options dlcreatedir;` before this line, and then `libname made "…";` for each level of FOLDER in turn.'
  person: 'Write the value into the program.'
# Macro variables other than the automatic ones, libraries and file references.
must-be-declared: '&(?!sys|sql|_)|\$(libname|filename) '
streams:
  sas: {name: the random numbers of a DATA step, advice: 'Put `call streaminit(1);` at the start of this DATA step.'}
  own: {name: a stream of its own}
calls:
  - {does: read, path: 0, names: <read-data> infile}
  - {does: write, path: 0, names: <write-data> file}
  - {does: make-folder, path: 0, optional: true, parents: false, names: dcreate}
  - {does: variable, name: 0, asks: true, names: <is-set>}
  - {does: include, path: 0, suffix: .sas, names: "%include"}
  - {does: shell, command: 0, names: x}
  - {does: text-method, method: upper, text: 0, names: "%upcase"}
  - {does: text-method, method: lower, text: 0, names: "%lowcase"}
  - {does: environment, name: 0, names: "%sysget"}
  - {does: constant, gives: clock, property: true, names: "&sysdate &sysdate9 &systime"}
  - {does: constant, value: reader, gives: machine, property: true, names: "&sysuserid"}
  # Each DATA step starts from the clock, unless it calls STREAMINIT.
  - {does: seed, streams: [sas], quality: fresh, names: <data-step>}
  - {does: seed, streams: [sas], seed: 0, names: streaminit}
  - {does: draw, stream: sas, names: rand}
  - {does: draw, stream: own, seed: 0, names: ranuni rannor ranbin rancau ranexp rangam ranpoi rantbl rantri uniform normal}
  - {does: draw, stream: own, seed: seed, names: proc_surveyselect proc_mi proc_mcmc proc_simnormal}
