# The signs that a README speaks of a topic. Letter case and the spaces of these patterns do not count; \s is a space.
schema_version: 1
topics:
  data-availability: >-
    data\s(availability|sources?|access|provenance) | (sources?|provenance)\s(of\s(the\s)?)?data
    | \bdata(sets?)?\b[^.]{0,120}(available\s(from|at|on|through|via)|download|obtained|retrieved|provided\sby|come\sfrom|taken\sfrom)
    | (download|obtain|request)\w*[^.]{0,60}\bdata | \bsource:\s
    | \bdata(sets?)?\b[^.]{0,120}(publicly\savailable|derived\sfrom) | accessed\s(the\s)?data | \n\#+\s(raw|input)\sdata
  software: >-
    \b(stata|matlab|python|julia|sas|octave|R)(/?(mp|se))?[\s*`(]*(version|release|v\.?|>=)?[\s*`:]*(\d+\.\d|R?20\d\d[ab]|1\d\b)
    | (software|computational|system)\srequirements | session\s?info | renv::restore | requirements\.txt | environment\.ya?ml
  run-time: >-
    (takes?|took|taking|runs?\sin|run\s?time|running\stime|requires?|completes?\sin|lasts?)\b[^.]{0,70}\b(seconds?|minutes?|mins?|hours?|days?|weeks?)\b
    | \[x\][^\[]{0,25}(minutes|hours|days)
  instructions: >-
    instructions?\s(to|for) | how\sto\s(run|replicate|reproduce|use)
    | \b(run|execute|running|executing|source|knit|compile|type)\b[^\n]{0,70}?(\w\.(do|r|rmd|qmd|py|m|jl|sas|sh|ipynb)\b|`make)
    | \n\s*(make|rscript|python3?|julia|bash|stata\S*)\b
# Of data that a reader must get elsewhere.
left-out: >-
  \b(cannot|can\snot|can['’]t|not\s(allowed|permitted|able)\sto|unable\sto|may\snot)\s(be\s)?(publicly\s)?(share|post|publish|redistribut|distribut|includ|provid|made|releas)
  | \bnot\s(publicly\s)?(included|available|provided|shared|(re)?distributed|public)\b(?!\sin\sthe\s(model|regression|sample|estimation))
  | \bnot\s(include|contain|provide|share)\s(the|our|these|those)\s(\S+\s){0,3}\S*(data|files?\b|records|survey|\.\w{2,8}\b) | \bno\sdata\scan\sbe\s(made|shared)
  | must\sbe\s(downloaded|obtained|requested|purchased) | too\s(large|big)\b | \b(up)?on\srequest
  | (^\W*|\b(please|must|needs?\sto)\s)download\s((?!code|repo|package)\S+\s){0,4}\S*data\S*\sfrom\b
# These say so too, unless a `negation` stands before them.
restricted: >-
  \b(confidential\b | confidentiality\s(restriction|agreement|reason)s?\b | (due\sto|because\sof|(omitted|left\sout)\sfor)\sconfidentiality
  | proprietary | withheld | licen[sc]ed\sdata | subscription | data\suse\sagreement
  | restricted(?=[-\s](use|access)\b | \s((?!to\b|model|sample|regression|specification)[\w-]+\s){0,2}(\w*data|files?\b|records) | \s?([).,;]|$) | \s(and|by|under)\b)
  | restricted\sto\s(approved|authori[sz]ed|accredited|licen[sc]ed|registered)\b | access\b[^.]{0,60}\srestricted)
  (?!\s(software|solver|program|code|format|toolbox)
  | \s(identifiers|variables|columns|fields|information|details)\s(\w+\s){0,3}(removed|dropped|stripped|deleted|masked)\b
  | [\w\s]{0,30}(\b(is|are|was|were)\snot\s(used|needed|required) | [:?]\s?(no|none|n/a)\W*$))
negation: >-
  (\b(no|not|none|nothing|neither|nor|never|without|free\sof)\b|n['’]t\b) ((?!\b(because|since|as|due|but|so)\b|\sand\s(is|are)\b|,\s(?!\w+,?\s(or\s)?$|or\s|$))[^;:()])*$ | \bnon-?$
  | \b(anonymi[sz]ed|de-?identified|public(-use)?)\s\w+\s(of|from)\s(the|our|a)\s$
# Of data that are in the package, unless `not-the-data` stands before it.
included: >-
  \b(is|are|been)\s(also\s|all\s)?(included|(provided|supplied)(?!\s(by|to|under|through|via)\b))\b(?!\sin\s(?!(this|our|the\s(replication|package|repo|archive|deposit|folder|\S+\s(folder|directory)))\b|\S*/))
  | \b(we|package|repo(sitory)?|archive|deposit)\s(also\s)?(include|provide)s?\b(?!\s(the\s|a\s|an\s)?(code|script|program|instruction|synthetic|fake|link))
  | [(:\s](?<!not\s)included\W*$ | ^\#+\s(included|provided)\s(data|files)
not-the-data: >-
  \b(no|none|neither|if|once|code(book)?|scripts?|programs?|instructions|details|links?|synthetic|simulated|fake|mock|dummy)\b
  ((?!\s(and|but|which)\s)[^;])*$
# The start of a clause whose subject is that of the one before.
refers-back: \W*((however|but|and),?\s)?(it|they|(this|these|the)\s(files?|data(sets?)?)|these|both|which|is|are|cannot)\b
data: data|\brecords\b
data-file: \w\.(dta|csv|tsv|xlsx?|rds|rda(ta)?|sav|sas7bdat|parquet|feather|mat|dat|json|shp|nc|h5|pkl|npy|zip|gz)\b
other-things: >-
  \b(code|scripts?|modules?|packages|extensions?|software|toolbox(es)?|solvers?|stata|matlab|tables?|figures?|results|outputs?|logs?|manuscript|appendix)\b
# Cells of a table.
affirms: \W*(yes|y|true)\W*|[✓✔]
denies: \W*(no|n|false)\W*|[✗✘]
