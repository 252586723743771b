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
withheld: >-
  confidential | proprietary | restricted | licen[sc]ed\sdata | subscription | data\suse\sagreement | on\srequest | upon\srequest
  | (cannot|can\snot|can't|not\sallowed\sto|unable\sto|may\snot)\s(be\s)?(publicly\s)?(share|post|publish|redistribut|distribut|includ|provid|made)
  | not\s(publicly\s)?(included|available|provided|shared) | must\sbe\s(downloaded|obtained|requested|purchased) | too\s(large|big)
