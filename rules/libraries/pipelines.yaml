# What is known of workflow engines.
version: 1

# What runs a step's script, by its suffix. Any other is run by its first line.
scripts: {.py: python, .r: Rscript, .rmd: quarto render, .qmd: quarto render, .ipynb: jupyter execute, .jl: julia, .sh: bash -e -o pipefail}

# Programs of the system, which no lock of packages is expected to hold: they move, fetch, compare or typeset files.
utilities: [
  ":", ".", "[", "[[", "true", "false", test, echo, printf, cd, set, export, source, exit, read, eval, exec, trap, wait, unset,
  local, shift, return, pushd, popd, ulimit, umask, shopt, declare, type, which, pwd, env, sleep, date, hostname, uname, nproc,
  cat, zcat, cp, dd, mv, rm, rmdir, ln, ls, mkdir, mktemp, touch, chmod, find, basename, dirname, realpath, readlink, stat, du, df,
  head, tail, cut, paste, join, sort, uniq, tr, wc, tee, seq, split, comm, rev, tac, nl, fold, column, expr, bc, "yes", iconv,
  sed, awk, gawk, grep, egrep, fgrep, zgrep, diff, cmp, numdiff, h5diff, nccmp, md5sum, sha1sum, sha256sum, sha512sum, shasum,
  tar, gzip, gunzip, bzip2, bunzip2, bzcat, xz, unxz, zip, unzip, 7z, curl, wget, rsync, git, make,
  pandoc, pdflatex, xelatex, lualatex, latexmk, bibtex, biber, tectonic, dot, conda, mamba, module, uv, poetry, pixi,
]
# What a step that only puts files in place may run, beside shells and the programs that copy or unpack.
preparing: ': [ [[ true test echo printf cd set export exit pwd dirname ls cat mkdir mv ln touch chmod curl wget make'

# Programs that only the conda or Spack package of the same name holds, and those listed under `programs` as well.
named-after-package: >-
  samtools bcftools bedtools bwa bwa-mem2 bowtie bowtie2 hisat2 star minimap2 salmon kallisto fastqc fastp multiqc
  cutadapt trimmomatic seqtk seqkit vcftools freebayes plink plink2 mafft muscle stringtie kraken2 diamond prokka picard
  macs2 sambamba mosdepth cdo ffmpeg quarto papermill julia perl pigz parallel jq

# Julia's packages that fetch the newest version of one of Python's, and call it.
bridges: {PyPlot: matplotlib, PythonPlot: matplotlib, Seaborn: seaborn, SymPy: sympy, Pandas: pandas, ScikitLearn: scikit-learn}

# Programs that are not named after their package.
programs:
  plink-ng: plink plink2
  python: python python2 python3
  r-base: Rscript R
  r: Rscript R
  openjdk: java
  htslib: bgzip tabix
  tabix: bgzip tabix
  gatk4: gatk
  gatk: gatk
  picard-slim: picard
  blast: blastn blastp blastx tblastn makeblastdb blastdbcmd
  blast-plus: blastn blastp blastx tblastn makeblastdb blastdbcmd
  spades: spades.py metaspades.py rnaspades.py
  quast: quast.py metaquast.py
  bbmap: bbmap.sh bbduk.sh bbmerge.sh reformat.sh
  hmmer: hmmsearch hmmscan hmmbuild hmmpress hmmalign
  subread: featureCounts subjunc
  sra-tools: prefetch fastq-dump fasterq-dump
  entrez-direct: esearch efetch xtract
  deeptools: bamCoverage bamCompare computeMatrix plotHeatmap plotProfile plotPCA plotCorrelation multiBamSummary
  bbmap: bbduk.sh bbmerge.sh reformat.sh repair.sh
  mummer: nucmer delta-filter show-coords dnadiff
  mummer4: nucmer delta-filter show-coords dnadiff
  ensembl-vep: vep
  gromacs: gmx gmx_mpi
  openmpi: mpirun mpiexec
  mpich: mpirun mpiexec
  nco: ncks ncra ncrcat ncatted ncap2
  libnetcdf: ncdump ncgen
  gdal: gdalwarp gdal_translate gdalinfo ogr2ogr
  libgdal-core: gdalwarp gdal_translate gdalinfo ogr2ogr
  imagemagick: magick convert montage

# Those of the programs above that compute no result of their own.
general: python python2 python3 Rscript R r java julia perl quarto papermill pigz parallel jq mpirun mpiexec ffmpeg magick convert
  montage bgzip prefetch fastq-dump fasterq-dump esearch efetch xtract ncdump gdalinfo

snakemake:
  # With one of these it runs no rule.
  idle: >-
    -n --dry-run --dryrun -t --touch -h --help -v --version --lint --dag --rulegraph --filegraph --d3dag -S --summary -D
    --detailed-summary -l --list --list-rules --lt --list-target-rules --list-changes --list-conda-envs --list-untracked --unlock
    --report --archive --containerize --cleanup-metadata --cm --delete-temp-output --generate-unit-tests --export-cwl
    --print-compilation --conda-cleanup-envs
  narrowing: -U --until -O --omit-from --allowed-rules --batch --immediate-submit --is
  valued: >-
    -s --snakefile -d --directory -c --cores -j --jobs --local-cores --profile --workflow-profile -e --executor -w --latency-wait
    --output-wait -T --retries --restart-times --conda-frontend --conda-prefix --conda-cleanup-pkgs --singularity-args
    --apptainer-args --singularity-prefix --apptainer-prefix --scheduler --max-threads --wrapper-prefix --cluster --stats
  lists: >-
    -C --config --configfile --configfiles -R --forcerun --sdm --software-deployment-method --deployment-method --deployment
    --resources --res --default-resources --set-threads --set-resources --rerun-triggers --envvars -q --quiet -P --prioritize
    -U --until -O --omit-from --allowed-rules --groups --cache
  switches: >-
    -F --forceall -f --force -k --keep-going -p --printshellcmds -r --reason --ri --rerun-incomplete --use-conda
    --use-singularity --use-apptainer --use-envmodules --show-failed-logs --verbose --nolock --nocolor --nt --notemp --no-temp
    --all-temp --keep-incomplete --no-hooks --conda-create-envs-only --delete-all-output --benchmark-extended
  # What a call in a Snakefile's own Python does. The first that fits counts, and any other may make any file.
  calls:
    makes-folder: (os\.|(snakemake\.)?utils\.)?(makedirs|mkdir)
    makes-itself: .+\.mkdir
    changes-folder: (os\.)?chdir
    merges: ([\w.]+\.)?update_config
    validates: ([\w.]+\.)?validate
    starts-a-command: subprocess\.\w+ | os\.(system|popen) | shell
    only-looks: >-
      p?print | exit | ([\w.]+\.)?(min_version|load_dotenv|seed|set_option|set_index|sort|sort_values|sort_index|close)
      | (logger|logging|warnings|shell|pprint|os\.environ|sys|sys\.(path|stderr|stdout))\.\w+ | matplotlib\.use
  # What a `run` block may use without defining it, in one version or another.
  names: >-
    input output params wildcards threads resources log rule version jobid basedir conda_env container_img singularity_img
    singularity_args use_singularity env_modules bench_record bench_iteration is_shell cleanup_scripts shadow_dir
    edit_notebook conda_base_path sourcecache_path runtime_sourcecache_path runtime_paths
    config cluster_config pep workflow rules checkpoints scatter gather storage access shell logger snakemake srcdir github
    gitlab gitfile script notebook wrapper cwl render_template update_config WorkflowError RuleException IOFile parse
    protected temp temporary ancient directory dynamic expand glob_wildcards flag touch unpack local pipe service repeat
    report multiext ensure from_queue lookup evaluate branch collect exists subpath parse_input extract_checksum flatten
    choose_file choose_folder choose_tmp as_py_module prepend_param update before_update not_iterable ON_WINDOWS
    os re sys json subprocess signal urllib hashlib platform time copy tarfile tempfile threading datetime Path OrderedDict
    namedtuple partial chain filterfalse attrgetter dataclass field Callable Dict Iterable Iterator List Mapping Optional
    Set Union ThreadPoolExecutor
