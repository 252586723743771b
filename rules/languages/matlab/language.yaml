# MATLAB's own functions. docs/architecture.md describes the format.
version: 1
launch: [matlab, -batch, "run(QUOTED)"]
starts-in-its-folder: true
# A function that uses one of these may do without its arguments.
count-arguments: nargin varargin exist
make-folder: ["[~, ~] = mkdir('FOLDER');"]
remedies:
  root: 'Build it from the script''s own place: `root = fileparts(mfilename(''fullpath''))`.'
  folder: 'Put `[~, ~] = mkdir(''FOLDER'');` before this line.'
  person: 'Write the value into the script, or find the folder with `fileparts(mfilename(''fullpath''))`.'
reads-search: true
# Sample data that lie on the search path of MATLAB or its Statistics and Image Processing toolboxes.
own-data: >-
  sunspot.dat count.dat census.mat clown.mat mandrill.mat penny.mat handel.mat gong.mat chirp.mat wind.mat mri.mat topo.mat
  seamount.mat patients.mat patients.xls outages.csv fisheriris.mat carsmall.mat carbig.mat hospital.mat ionosphere.mat
  cameraman.tif peppers.png coins.png rice.png
only-look: disp display warning title xlabel ylabel zlabel legend text set strcmp strcmpi regexp annotation sgtitle
has-toolboxes: true
# What the name of a package's folder starts with.
package-folder: +
calls:
  - {does: variable, name: 0, declares: true, names: <global>}
  # Texts
  - {does: beside, parts: 0*, names: <beside> horzcat}
  - {does: concat, parts: 0*, names: strcat append}
  - {does: collapse, parts: 0, separator: 1, defaults: {separator: " "}, names: strjoin}
  - {does: printf, parts: 0*, names: sprintf}
  - {does: field, value: 0, form: 1, names: num2str int2str}
  - {does: to-text, value: 0, names: char string}
  - {does: to-number, value: 0, names: str2double str2num}
  - {does: text-method, method: lower, text: 0, names: lower}
  - {does: text-method, method: upper, text: 0, names: upper}
  - {does: text-method, method: strip, text: 0, names: strtrim}
  - {does: text-method, method: split, text: 0, arguments: 1, names: strsplit}
  - {does: replace, text: 0, pattern: 1, new: 2, fixed: true, names: strrep replace erase}
  - {does: matches, text: 0, pattern: 1, fixed: true, names: contains}
  - {does: operator, operator: "==", operands: 0*, names: strcmp isequal}
  - {does: operator, operator: "==", operands: 0*, any-case: true, names: strcmpi}

  # Values and functions
  - {does: mapping, alternating: true, names: struct}
  - {does: entries, mapping: 0, part: keys, names: fieldnames}
  - {does: length, value: 0, names: numel length}
  - {does: is-nothing, value: 0, or-empty: true, names: isempty}
  - {does: count-arguments, names: nargin}
  - {does: map, function: 0, items: 1, names: cellfun arrayfun}
  - {does: call, function: 0, more: 1*, names: feval}
  - {does: evaluate, code: 0, names: eval evalc}
  - {does: forget, variables: 0*, all-if-none: true, names: clear clearvars}
  - {does: variable, name: 0, asks: true, when: {'1': [var]}, names: exist}
  - {does: fail, names: error throw rethrow}
  - {does: exit, status: 0, names: exit quit}
  - {does: assert, test: 0, names: assert}

  # Paths, folders and files
  - {does: join-path, parts: 0*, keeps-start: true, names: fullfile}
  - {does: path-part, path: 0, part: folder-stem-suffix, names: fileparts}
  - {does: constant, value: /, names: filesep}
  - {does: this-file, part: without-suffix, when: {'0': [fullpath]}, names: mfilename}
  - {does: this-file, part: stem, unless: {'0': [fullpath]}, names: mfilename}
  - {does: which, name: 0, names: which}
  - {does: working-folder, names: pwd}
  - {does: change-folder, path: 0, names: cd chdir}
  - {does: make-folder, path: 0, name: 1, parents: true, names: mkdir}
  - {does: exists, path: 0, answers: {file: 2, folder: 7}, when: {'1': [file, dir]}, names: exist}
  - {does: exists, path: 0, kind: file, names: isfile}
  - {does: exists, path: 0, kind: folder, names: isfolder isdir}
  - {does: list, path: 0, globs: true, or-folder: true, records: true, names: dir}
  - {does: remove, path: 0*, names: delete}
  - {does: remove, path: 0, recursive: true, names: rmdir}
  - {does: copy, path: 0, to: 1, defaults: {to: .}, names: copyfile}
  - {does: copy, path: 0, to: 1, defaults: {to: .}, moves: true, names: movefile}
  - {does: unpack, path: 0, to: 1, names: unzip untar}
  - {does: temporary, kind: folder, names: tempdir}
  - {does: temporary, names: tempname}
  - {does: search-path, path: 0*, names: addpath path}
  - {does: same, value: 0, gives: and-below, names: genpath}
  - {does: open, path: 0, mode: 1, names: fopen}
  - {does: write, path: 0, only-handles: true, names: fprintf fwrite}
  - {does: read, path: 0, suffix: .mat -, defines: true, unless-assigned: true, names: load}
  - {does: read, path: 0, suffix: .xls .xlsx .xlsm, names: xlsread}
  - {does: read, path: 0, suffix: .txt .csv .dat .xls .xlsx, names: readtable readmatrix readcell readtimetable}
  - {does: read, path: 0, names: csvread dlmread textread importdata fileread imread audioread ncread h5read niftiread readlines}
  - {does: write, path: 0, suffix: .mat, unless: {-ascii -ASCII -text: []}, append: -append, names: save}
  - {does: write, path: 0, when: {-ascii -ASCII -text: []}, append: -append, names: save}
  - {does: write, path: 0, append: -append, names: csvwrite dlmwrite audiowrite h5create}
  - {does: write, path: 0, suffix: .xls, names: xlswrite}
  - {does: write, path: 1, suffix: .txt, names: writetable writematrix writecell writetimetable}
  - {does: write, path: 1, names: writelines}
  - {does: write, path: 1, names: imwrite exportgraphics}
  - {does: write, path: 1, suffix: .fig, suffix-from: 2, names: saveas hgsave}
  - {does: write, path: -1, suffix: .fig, names: savefig}
  - does: write
    path: -1
    only-texts: true
    suffix: .ps
    suffix-by: {-dpdf: .pdf, -dpng: .png, -deps: .eps, -depsc: .eps, -depsc2: .eps, -deps2: .eps, -djpeg: .jpg, -dtiff: .tif, -dsvg: .svg}
    names: print
  - {does: write, path: 0, append: true, unless: {'0': ["on", "off"]}, names: diary}
  - {does: download, name: 1, target: 0, names: websave}
  - {does: download, name: 0, target: 1, names: urlwrite}
  - {does: download, name: 0, names: webread urlread}

  # The process, and other code
  - {does: constant, value: false, gives: machine, names: ispc ismac}
  - {does: constant, value: true, gives: machine, names: isunix}
  - {does: environment, name: 0, defaults: {default: ""}, names: getenv}
  - {does: set-environment, name: 0, value: 1, names: setenv}
  - {does: prompt, names: input keyboard uigetfile uigetdir uiputfile inputdlg questdlg menu ginput}
  - {does: prompt, is-this-file: true, names: matlab.desktop.editor.getActiveFilename}
  - {does: prompt, is-this-file: Filename, names: matlab.desktop.editor.getActive}
  - {does: include, path: 0, names: <script>}
  - {does: include, path: 0, suffix: .m, bare-name: true, enters: true, names: run}
  - {does: include, path: 0, suffix: .m, names: publish}
  - {does: shell, command: 0, names: system unix dos}
  - {does: read, path: 0, suffix: .mod .dyn, and-more: true, defines: true, names: dynare}
  - {does: read, path: 0, names: mex}
