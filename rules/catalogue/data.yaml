version: 1
title: Input data
rules:
  - id: unchecksummed-data
    title: Data from outside the repository have no checksum
    severity: warning
    layer: data
    qualifier: unchecksummed-data
    why: Files behind an address get revised, and a file that is passed around by hand has many versions. Without a hash, a reader cannot tell whether they have the data that gave the result.
    remedy: Save the data to a file and commit its hash (`sha256sum FILE >> SHA256SUMS`), or commit the file and fetch only where it is absent.
    failing:
      files: {fit.R: "download.file(\"https://example.org/d.csv\", \"d.csv\")\nd <- read.csv(\"d.csv\")\n"}
    passing:
      files:
        fit.R: "download.file(\"https://example.org/d.csv\", \"d.csv\")\nd <- read.csv(\"d.csv\")\n"
        d.csv: "x\n1\n"
        SHA256SUMS: "<sha256:d.csv>  d.csv\n"

  - id: checksum-mismatch
    title: A file does not match its recorded hash
    severity: error
    layer: data
    qualifier: checksum-mismatch
    why: The repository says two things about the same file, so one of them is not what the result was made from.
    remedy: Restore the file. If the change was meant, record its new hash.
    failing:
      files: {d.csv: "x\n1\n", SHA256SUMS: "<sha256:d.csv>  d.csv\n"}
      later: [{d.csv: "x\n2\n"}]
    passing:
      files: {d.csv: "x\n1\n", SHA256SUMS: "<sha256:d.csv>  d.csv\n"}

  - id: checksum-malformed
    title: A list of hashes has a line that cannot be read
    severity: warning
    layer: data
    why: Tools pass over such a line, so the file that it was meant for is not checked.
    remedy: Write the list again with the tool that made it, such as `sha256sum FILE... > SHA256SUMS`.
    failing:
      files: {d.csv: "x\n1\n", SHA256SUMS: "TODO  d.csv\n"}
    passing:
      files: {d.csv: "x\n1\n", SHA256SUMS: "<sha256:d.csv>  d.csv\n"}
