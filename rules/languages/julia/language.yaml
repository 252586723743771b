# Julia itself, and the packages that deal in paths. docs/architecture.md describes the format.
version: 1
launch: [julia, --project, FILE]
# Without a value, it looks for this file in the working folder and above.
project-option: [--project, Project.toml]
make-folder: ['mkpath("FOLDER")']
remedies:
  unbound: A loop at the top level of a script has variables of its own. Write `global NAME` in it.
  root: 'Build it from the script''s own place, as in `joinpath(@__DIR__, "data")`.'
  folder: 'Put `mkpath("FOLDER")` before this line.'
  person: 'Write the value into the script.'
attaches: {Turing: [Distributions, StatsBase], Distributions: [StatsBase]}
# Modules of the standard library, with the most used of the names that need them loaded.
exported-by:
  Statistics: mean median std var cor cov quantile
  LinearAlgebra: norm dot det eigen eigvals svd cholesky diag diagm tr pinv
  Random: shuffle shuffle! randperm MersenneTwister Xoshiro
  DelimitedFiles: readdlm writedlm
  Serialization: serialize deserialize
  Dates: now today Date DateTime
  Printf: ""
only-look: print println show display error @info @warn @error @show title! xlabel! ylabel!
run-their-code: >-
  @ @time @timev @elapsed @show @inbounds @simd @views @view @fastmath @everywhere @threads @sync @async @spawn
  @showprogress @inline @noinline @. @testset @with_kw @kwdef @eval @static @suppress
take-a-stream: sha1 sha256 sha512 md5 read readlines readline readdlm deserialize countlines
tolerances: atol rtol
give-sizes: size nrow lastindex
calls:
  - {does: unbound, name: 0, names: <unbound>}
  - {does: concat, parts: 0*, names: string}
  - {does: collapse, parts: 0, separator: 1, names: join}
  - {does: printf, parts: 0*, names: "@sprintf"}
  - {does: field, value: 0, width: 1, pad: 2, names: lpad}
  - {does: text-method, method: lower, text: 0, names: lowercase}
  - {does: text-method, method: upper, text: 0, names: uppercase}
  - {does: text-method, method: split, text: 0, arguments: 1, names: split}
  - {does: text-method, method: endswith, text: 0, arguments: 1, names: endswith}
  - {does: text-method, method: startswith, text: 0, arguments: 1, names: startswith}
  - {does: same, value: 0, names: String Symbol collect expanduser}
  - {does: copy-value, value: 0, names: copy}
  - {does: copy-value, value: 0, deep: true, names: deepcopy}
  - {does: listing, items: 0, sorts: true, reverses: rev, names: sort}
  - {does: mapping, pairs: true, shared: true, names: Dict OrderedDict}
  - {does: entries, mapping: 0, part: keys, names: keys}
  - {does: entries, mapping: 0, part: values, names: values}
  - {does: get, from: 0, key: 1, default: 2, names: get}
  - {does: append, to: 0, items: 1*, names: push!}
  - {does: append, to: 0, items: 1*, each: true, names: append!}
  - {does: disturb, to: 0, reorders: true, names: sort! reverse! shuffle! permute! circshift!}
  - {does: disturb, to: 0, names: pop! popfirst! pushfirst! prepend! insert! deleteat! splice! delete! merge! get! empty! unique! fill! resize! setdiff! union!}
  - {does: disturb, to: 1, names: filter! map!}
  - {does: length, value: 0, names: length}
  - {does: range, along: 0, names: eachindex}
  - {does: zip, items: 0*, names: zip}
  - {does: enumerate, items: 0, defaults: {start: 1}, names: enumerate}
  - {does: is-nothing, value: 0, names: isnothing}
  - {does: is-nothing, value: 0, or-empty: true, names: isempty}
  - {does: map, function: 0, items: 1*, names: map foreach broadcast pmap Distributed.pmap}
  - {does: map, function: 0, items: 1, filters: true, names: filter}
  - {does: fail, names: error throw}
  - {does: exit, status: 0, names: exit}

  - {does: join-path, parts: 0*, names: joinpath}
  - {does: absolute, path: 0*, names: abspath realpath}
  - {does: join-path, parts: 0*, names: normpath}
  - {does: path-part, path: 0, part: folder, names: dirname}
  - {does: path-part, path: 0, part: after-folder, names: basename}
  - {does: path-part, path: 0, part: rest-and-suffix, names: splitext}
  - {does: this-file, names: "@__FILE__"}
  - {does: this-file, part: parent, names: "@__DIR__"}
  - {does: this-file, started: true, property: true, names: PROGRAM_FILE}
  - {does: constant, value: "~", gives: home, names: homedir}
  - {does: project-root, parts: 0*, markers: Project.toml, from-file: true, names: projectdir DrWatson.projectdir}
  - {does: project-root, parts: 0*, markers: Project.toml, from-file: true, below: data, names: datadir DrWatson.datadir}
  - {does: project-root, parts: 0*, markers: Project.toml, from-file: true, below: src, names: srcdir DrWatson.srcdir}
  - {does: project-root, parts: 0*, markers: Project.toml, from-file: true, below: plots, names: plotsdir DrWatson.plotsdir}
  - {does: project-root, parts: 0*, markers: Project.toml, from-file: true, below: scripts, names: scriptsdir DrWatson.scriptsdir}
  - {does: project-root, parts: 0*, markers: Project.toml, from-file: true, below: papers, names: papersdir DrWatson.papersdir}

  - {does: working-folder, names: pwd}
  - {does: change-folder, path: 0, context: true, unless: {'1': []}, names: cd}
  - {does: change-folder, path: 1, code: 0, calls: true, when: {'1': []}, names: cd}
  - {does: make-folder, path: 0, insists: true, names: mkdir}
  - {does: make-folder, path: 0, parents: true, names: mkpath}
  - {does: same, value: 0, names: mkdir mkpath}
  - {does: exists, path: 0, names: ispath}
  - {does: exists, path: 0, kind: file, names: isfile}
  - {does: exists, path: 0, kind: folder, names: isdir}
  - {does: list, path: 0, full: join, names: readdir}
  - {does: remove, path: 0, recursive: recursive, insists: true, tolerates: force, names: rm}
  - {does: copy, path: 0, to: 1, names: cp}
  - {does: copy, path: 0, to: 1, moves: true, names: mv}
  - {does: temporary, kind: folder, names: tempdir mktempdir}
  - {does: temporary, names: tempname}
  - {does: constant, kind: file, property: true, names: stdin stdout stderr}
  - {does: constant, kind: file, names: IOBuffer}
  - {does: read, path: 0, settings: true, names: JSON.parsefile TOML.parsefile YAML.load_file}
  - {does: read, path: 0, defines: true, names: "@load"}
  - {does: write, path: -1, suffix: .png, names: savefig Plots.savefig PyPlot.savefig}
  - {does: write, path: -1, suffix: .png, insists: true, names: png Plots.png}
  - {does: write, path: 0, makes-folder: true, names: wsave safesave tagsave @tagsave}

  - {does: arguments, demanded: true, property: true, names: ARGS}
  - {does: environment-object, property: true, names: ENV}
  - {does: environment, name: 0, names: "<environment>.[]"}
  - {does: environment, name: 1, default: 2, from: 0, names: get}
  - {does: set-environment, name: 0, value: 1, names: "<environment>.[]="}
  - {does: constant, value: false, gives: machine, names: isinteractive Sys.iswindows Sys.isapple}
  - {does: constant, value: true, gives: machine, names: Sys.islinux Sys.isunix}
  - {does: include, path: -1, from-file: true, global: true, names: include includet Revise.includet @nbinclude evalfile}
  - {does: shell, command: 0, check: true, names: run}
  - {does: compare, names: isapprox isequal}
  - {does: hash, contents: 0, names: {"SHA:: SHA. MD5:: MD5.": sha1 sha256 sha512 md5}}
  - {does: same, value: 0, names: bytes2hex}
