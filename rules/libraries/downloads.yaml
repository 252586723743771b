# What fetches data from outside the repository.
# The functions that do are in rules/languages/.

# Programs, by their first words.
#   file, folder     options that say where it saves
#   source           options that name what it fetches, beside its operands
#   list             options that name a file of addresses
#   most             how many of the operands do
#   copies           the last operand is where it saves
#   not              options with which it fetches nothing
#   valued           its other options that take a value
commands:
  curl:
    only: &address "://|^\ufffc|^www\\."
    file: -o --output
    folder: --output-dir
    source: --url
    not: -I --head -T --upload-file -F --form -X --request -d --data --data-binary --json --version
    valued: >-
      -H --header -u --user -A --user-agent -b --cookie -c --cookie-jar -e --referer -x --proxy -w --write-out -m
      --max-time --retry --retry-delay --connect-timeout -C --continue-at --proto -z -K --config --data-urlencode
  wget:
    only: *address
    file: -O --output-document
    folder: -P --directory-prefix
    not: --spider --version
    list: -i --input-file
    valued: >-
      -o -a -t --tries -T --timeout -U --user-agent --header --user --password --load-cookies --save-cookies -A -R -e
      -w --wait --cut-dirs --post-data -l
  aria2c: {only: *address, file: -o --out, folder: -d --dir, hash: --checksum, valued: -x -s -j -k}
  gdown: {from: Google Drive, file: -O --output, source: --id, most: 1}
  zenodo_get: {from: Zenodo, folder: -o --output-dir, source: -r -d --record --doi, most: 1}
  kaggle datasets download: {from: Kaggle, folder: -p --path, source: -d --dataset, valued: -f --file, most: 1}
  kaggle competitions download: {from: Kaggle, folder: -p --path, source: -c --competition, valued: -f --file, most: 1}
  osf -p: {from: OSF, most: 1, valued: -u}
  huggingface-cli download: &hub-command
    {from: Hugging Face, folder: --local-dir, revision: --revision, valued: --repo-type --token --include --exclude, most: 1}
  hf download: *hub-command
  aws s3 cp: &bucket
    only: "^(s3|gs)://"
    copies: true
    valued: >-
      --region --profile --exclude --include --endpoint-url --acl --cache-control --content-type --content-encoding
      --storage-class --metadata --metadata-directive --expires --request-payer --sse
  aws s3 sync: *bucket
  gsutil cp: *bucket
  gsutil -m cp: *bucket
  gsutil rsync: *bucket
  gcloud storage cp: *bucket
  fasterq-dump: &archive
    {from: Sequence Read Archive, folder: -O --outdir --output-directory, valued: -e --threads -t -o -X --max-size -N --min-size}
  fastq-dump: *archive
  prefetch: *archive
  git clone: {clones: true, copies: true, only: "://|@|\ufffc", valued: -b --branch --depth --filter -c -o}

# Regular expressions, in which spaces and letter case do not count.
patterns:
  # Addresses and saved files that are programs, or not outside at all.
  software: >-
    tps?://(localhost|127\.|0\.0\.0\.0|\[::1]|[\w-]+(:[\d*]+|/|$))
    | \.(sh|bash|py|r|jl|pl|ado|scheme|sthlp|deb|rpm|whl|exe|msi|dmg|pkg|jar|so|appimage|run|sif|gpg|asc|key|pub|list|ttf|otf|csl|cls|sty|bib|bst|css|js|lua)$
    | (md5|sha\d*|check)sums?\d*(\.txt)?$ | \.(md5|sha\d+)$
    | (logo|icon|badge)[^/]*\.(png|svg|pdf|jpe?g|gif)$
    | (mini|ana|micro)(conda|forge|mamba) | (linux|darwin|macos)[-_.]?(x86|amd|arm|aarch|x?64) | x86[-_]64
    | /src/contrib/ | pypi\.org | pythonhosted | julialang | hooks\.slack | api\.telegram | shields\.io
    | (^|/)\.gitignore$ | gitignore\.io | api\.github\.com/repos/\*/(tar|zip)ball | /o?auth2?/ | /(login|healthz|ping)$
    | doi\.org/\*$
  installer: (^|/)[^/]*(install|bootstrap|provision|postbuild|setup[-_]?env|build|deps)[^/]*$
  # These archives do not let a file be revised under its address, so one that is fetched with no checksum gets a note.
  deposit: zenodo\.org/(api/)?records?/\d|figshare\.com/.*files/\d|\(Zenodo\)|\(Sequence\ Read\ Archive\)
  forge: github|gitlab|huggingface|bitbucket|codeberg|/(raw|blob|archive)/(commit/)?[0-9a-f]{40}\b
  data-file: >-
    \.(csv|tsv|tab|dta|sav|sas7bdat|xpt|xlsx?|ods|rds|rda|rdata|qs|fst|parquet|feather|arrow|jsonl|np[yz]|mat|h5|hdf5?|h5ad
    |nc4?|grib2?|fits|shp|gpkg|geojson|tiff?|fa|fasta|fastq|fq|vcf|bam|bed|gtf|gff3?|nii|sqlite|arff|dat)(\.(gz|bz2|xz|zip))?$
  data: >-
    (?<![a-z])(data(sets?)?|corpus|weights|checkpoints?)(?![a-z]) | zenodo | osf\.io | figshare | dataverse | dryad | huggingface
    | \.(csv|tsv|dta|sav|xlsx?|rds|rdata|parquet|jsonl|np[yz]|h5|nc|fasta|fastq|pth?|ckpt|safetensors)(\.(gz|bz2|xz|zip))?$
  archive: (\.tar)?\.(zip|tar|tgz|gz|bz2|xz|zst|7z|rar)$
  # Read like a file, and yet no data: devices, the system's files, credentials, code, fonts, or text given in place.
  not-data: >-
    \n | ^__\w+__$ | ^\s*[\[{<](?![^/"]*[\]}>]/) | ^(-|stdin|clipboard|con|nul)?$ | ^/(dev|proc|sys|etc|usr|var/run)/ | (^|/)\.[a-z][\w-]*$ | [|]
    | (^|/)\.(cache|config|git|ssh|aws|kaggle)/ | ^(e?grep|z?cat|gzip|gunzip|unzip|awk|sed|head|tail|cut)\s
    | (^|/)(readme|license|description|version|requirements[^/]*)(\.(txt|rst))?$
    | (token|secret|password|credential|api[-_]?key)s?(\.(txt|json|ya?ml|pickle))?$
    | [-_]key$ | \.(py|r|rmd|qmd|sh|stan|cpp|cu|md|tex|bib|toml|lock|ini|cfg|log|ttf|otf|css|js|pid|pem)$
  placeholder: (^|/)(\.[^/]*|readme[^/]*|[^/]*\.dvc|[^/]*sums)$
  # Where results are kept. A file that is absent there may be written under a name that cannot be worked out.
  output: >-
    (?<![a-z])(out|outputs?|results?|res|logs?|runs?|cached?|te?mp|checkpoints?|ckpts?|saved?|models?|fits?|figures?|figs?|plots?
    |(pre)?processed|derived|interim|intermediate|(auto)?gen(erated)?|sims?|simulations?|exps?|experiments?|build)(?![a-z])
  results: (out|outputs?|results?|logs?|runs?|te?mp|fits?|sims?|simulations?)
  raw: (?<![a-z])(raw|inputs?|external|original)(?![a-z]).*/
  # Settings say how to run, and one that is absent is most often a default that the documented command replaces.
  settings: \.ya?ml$ | (^|/)(conf|config|configs|settings)(/[^/]*)?\.json$
  # Folders that keep one state of a file, and names that many different files have.
  stage: >-
    (?<![a-z])(raw|orig(inal)?|external|clean(ed)?|(pre)?processed|derived|interim|final|out(puts?)?|results?
    |samples?|examples?|demo|toy|mock|dummy|fake|synthetic|simulated|templates?|private|confidential|restricted)(?![a-z]) | \d
  stock-name: ^(train|test|val|valid|dev|data(set)?|meta(data)?|labels?|results?|summary|model|index|samples?|\w{1,3})\.
  saving-option: -o | -O | (--?)?(out|save|dest|write|export)[\w.-]* | --[\w-]+[-_](out|output|to)
