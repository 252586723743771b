# Programs that run the command given in their words.
#
#   names       the program, with its subcommand
#   launcher    it provides an environment, so it is listed in the trace and in its command's `launchers`
#   apart       that environment is never one that was filled before
#   owns        it is the program's own, and holds only what is installed by it or under it
#   headers     it gives a Python file that lists its packages (PEP 723) an environment with those alone
#   valued      options that take a value
#   folder      options that change the working folder
#   operands    how many operands come before the command; `all` where only a `script` option gives one
#   script      options whose value is shell text
#   user        it runs as the user whom one of these options or an operand names, or else as root, and gets that
#               user's HOME unless told to `keeps-home`
#   login       words with which it also starts in that folder
#   unless      options with which it runs nothing
#   items       it adds unknown words at the end, or in place of the mark that one of these options names
#   detached    it does not wait for the command, except with one of these options
#   module      options that make the command a Python module
#   python      options that make the command a Python file, whatever its name
#   runs-files  the command may be a file that is not executable
#   tasks       manifests that may define the command, each with the key of its table
version: 1
wrappers:
  - {names: [sudo, doas], valued: [-u, -g, -h, -p, --user, --group], folder: [-D, --chdir], user: [-u, --user], keeps-home: [-E, --preserve-env]}
  - {names: [env], valued: [-u, --unset], folder: [-C, --chdir]}
  - {names: [time], valued: [-f, -o, --format, --output]}
  - {names: [command], unless: [-v, -V]}
  - {names: [builtin, nohup, unbuffer, tini, dumb-init, caffeinate, chronic, setsid]}
  - {names: [nice, ionice], valued: [-n, -c]}
  - {names: [stdbuf], valued: [-i, -o, -e]}
  - {names: [timeout], valued: [-s, -k, --signal, --kill-after], operands: 1}
  - {names: [gosu, su-exec], operands: 1, user: []}
  - {names: [taskset, flock, faketime], operands: 1}
  - {names: [su, runuser], script: [-c, --command], valued: [-s, --shell], operands: all, user: [], keeps-home: [-m, -p, --preserve-environment], login: ['-', -l, --login]}
  - {names: [xvfb-run], valued: [-s, -n, -e, -f, -p, -w, --server-args, --server-num]}
  - {names: [xargs], valued: [-I, -n, -P, -L, -d, -a, -s, -E], items: [-I]}
  - {names: [mpirun, mpiexec], valued: [-n, -np, -H, -x, --host, --hostfile, --bind-to, --map-by]}
  - names: [srun]
    valued: &slurm [-n, -N, -c, -p, -t, -J, -o, -e, -A, -G, -a, -d, -q, -w, --mem, --time, --partition, --gres, --ntasks,
                    --nodes, --cpus-per-task, --job-name, --output, --error, --account, --array, --export]
  - {names: [sbatch], valued: *slurm, detached: [-W, --wait], runs-files: true}
  - {names: [qsub], valued: [-N, -l, -q, -o, -e, -v, -t, -j], detached: [-sync], runs-files: true}
  - names: [conda run, mamba run, micromamba run]
    launcher: true
    valued: [-n, -p, -r, --name, --prefix, --root-prefix]
    folder: [--cwd]
  - names: [uv run]
    launcher: true
    headers: true
    valued: [-p, -w, --python, --with, --with-requirements, --with-editable, --extra, --group, --no-group, --only-group,
             --package, --project, --env-file, --index, --index-url, --extra-index-url, --cache-dir, --resolution]
    folder: [--directory]
    module: [-m, --module]
    python: [-s, --script]
    runs-files: true
  - {names: [uvx, uv tool run], launcher: true, apart: true, valued: [-p, --python, --from, -w, --with]}
  - {names: [pipx run], launcher: true, apart: true, headers: true, runs-files: true, valued: [--python, --spec]}
  - {names: [pixi exec], launcher: true, apart: true, valued: [-s, --spec, -w, --with, -c, --channel, -p, --platform]}
  - {names: [poetry run], launcher: true, valued: [-P, --project], folder: [-C, --directory]}
  - names: [pdm run]
    launcher: true
    headers: true
    valued: [-p, --project]
    runs-files: true
    tasks: {pyproject.toml: tool.pdm.scripts}
  - {names: [pipenv run], launcher: true, tasks: {Pipfile: scripts}}
  - {names: [hatch run], launcher: true, owns: true}
  - {names: [rye run], launcher: true}
  - names: [pixi run]
    launcher: true
    owns: true
    valued: [-e, --environment, -m, --manifest-path, -p, --platform]
    tasks: {pixi.toml: tasks, pyproject.toml: tool.pixi.tasks}

# These run other commands too, in ways that are not followed.
opaque: [tox, nox, task, invoke, inv, poe, doit, rake, parallel, ssh, pwsh, powershell, cmd]
