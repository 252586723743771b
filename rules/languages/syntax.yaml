# What the tables of every language start from. docs/architecture.md describes the format.
version: 1

# The environment of the run that is followed: somebody else's account, on Linux.
usual-variables: {HOME: "~", USER: reader, LOGNAME: reader, PATH: "/usr/local/bin:/usr/bin:/bin"}

# On a hub, a name that starts with one of these is more likely a folder.
local-folders: data|datasets?|weights|pretrained\w*|path|\w+_(dir|path)|out(puts?)?|results?|runs?|checkpoints?|ckpts?|saved?\w*|models?|logs?

# For functions that no row knows. Spaces and letter case do not count in these patterns.
guesses:
  reading: ^(read|load|import) | ^(rast|raster|vect|brick|stack|attach)$
  saving: (?<![a-z])(save|write(?!(lines)?$)|dump(?!s)|export|store|download|fetch|cache|sink)\w*$ | Writer$ | save$
  saving-keyword: ^(out|save|dest|dst|log|to)[\w.]*(file|path|dir|folder|name|prefix) | ^(output|dest|file|filename|file_out|using)$
  seeding: (set|fix|init|manual|with|use)\w*seed | seed_?(all|every|rng) | ^seed$
  data-file: >-
    \.(csv|tsv|tab|dta|sav|sas7bdat|xpt|xlsx?|ods|rds|rda|rdata|qs|fst|parquet|feather|arrow|jsonl|np[yz]|mat|h5|hdf5?|h5ad
    |nc4?|grib2?|fits|shp|gpkg|geojson|tiff?|fa|fasta|fastq|fq|vcf|bam|bed|gtf|gff3?|nii|sqlite|arff|dat)(\.(gz|bz2|xz|zip))?$

# The commands that run notebooks and documents, by their suffix.
renderers:
  ipynb: [jupyter, execute, FILE]
  qmd: [quarto, render, FILE]
  rmd: [Rscript, -e, "rmarkdown::render(QUOTED)"]
  rnw: [Rscript, -e, "knitr::knit(QUOTED)"]
# For a notebook that is to keep its new outputs.
in-place: [jupyter, execute, --inplace, FILE]

# The lowerings call these by name.
calls:
  - {does: shell, command: 0, names: <shell>}
  - {does: write, path: 0, names: <write>}
  - {does: define-names, names: <defines-names>}
  - {does: variable, name: 0, names: <variable>}
  - {does: include, path: 0, from-file: true, names: <include>}
  - {does: command, function: 0, names: <command>}
  - {does: listing, items: 0, flat: true, names: <flatten>}
  - {does: zip, items: 0*, names: <zip>}
  - {does: end-of-chunk, names: <end-of-chunk>}
  - {does: write, path: self, names: <file>.write <file>.writelines}
  - {does: use-generator, names: <generator>.*}
  - {does: load-package, package: 0, must-be-named: true, names: <needs>}
