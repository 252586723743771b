"""A report's words for authors who have neither reprolint nor its manual."""

import re

MEANINGS = {
    "L0": "a reader can get exactly these files",
    "L1": "the version of every package that the code uses is recorded",
    "L2": "the language and the system libraries are fixed as well as the packages",
    "L3": "an automatic run has regenerated the results and found them unchanged",
}

RESERVATIONS = {
    "unseeded-rng": "random numbers drawn without a seed",
    "unchecksummed-data": "outside data with no checksum",
    "checksum-mismatch": "a file that differs from its checksum",
    "uncovered-code": "code that could not be assessed",
    "reconstructed-lock": "package versions worked out after the analysis",
    "partly-verified": "results that the automatic run does not compare",
    "runs-from-file": "automatic runs known only from a saved file",
    "dirty-tree": "changes that are not committed",
    "incomplete-scan": "files that could not be read",
    "waived": "checks that the materials switch off",
}
"""Each qualifier, as something that a check finds."""

# The catalogue speaks to whoever runs reprolint. Here that is the editor, whose options authors cannot set.
_REWORDED = {
    r"Commit the files to git, or deposit them in an archive and give its DOI with `--locator`": (
        "Deposit the files in an archive such as Zenodo or Dataverse and send us the DOI, or send us the address of a "
        "git repository that holds them"
    ),
    r"Push the repository to a forge, or give the DOI of its deposit with `--locator`": (
        "Send us the repository's address on GitHub, GitLab or the like, or the DOI of its deposit"
    ),
    r", or audit the last commit with `--rev HEAD`": "",
    r"Audit the commit with `--online` or `--runs`, or name the deposit with `--locator`": (
        "Send us the address of a passing automatic run, or the DOI of the deposit"
    ),
    r"Ask the forge with `--online`, or give saved runs with `--runs FILE`": (
        "Send us the address of a passing automatic run for this commit"
    ),
    r"Run `reprolint fix --online`, which adds the digest after the tag, as in `NAME:TAG@sha256:\.\.\.`": (
        "Add the digest after the tag, as in `NAME:TAG@sha256:...`. The image's page in its registry shows the digest"
    ),
    r" `reprolint (fix|statement)[^`]*` writes [^.]+\.": "",
    r", or run `reprolint rerun` in the job, which finds them all": "",
    r"Run `reprolint rerun` in the job\. It deletes the outputs, runs the analysis and compares them": (
        "Have the job delete the outputs, run the analysis with a plain command, and then compare them"
    ),
    r"`reprolint fix` reconstructs a lock": "tell us, and list the versions as nearly as you can",
    r"`reprolint fix` takes the versions that": "The lock holds the versions that",
    r"use `reprolint compare --rev HEAD` instead": "compare them within a tolerance instead",
    r" To vouch for it yourself, [^.]+\.": "",
    r"could change a gate": "the analysis may need",
    r"It changes no gate": "The level does not depend on it",
    r"\bNo rung pins\b": "No level fixes",
    r"\b(a|the) forge\b(?![-/])": r"\1 hosting service",
    r"\bThe forge\b": "The hosting service",
}

_TERMS = {
    r"locks?|locked": "A lock is a file that lists the exact version of every package, such as renv.lock for R or a "
    "requirements.txt with versions for Python.",
    r"Dockerfile|images?": "An image is a bundle of an operating system, a language and packages. A Dockerfile is the "
    "recipe from which the program Docker builds one.",
    r"digest": "A digest is the fingerprint of an image. A name or tag may later point to other contents, and a digest "
    "cannot.",
    r"checksums?|hash": "A checksum or hash is a short fingerprint of a file, which changes whenever the file does.",
    r"CI": "A CI job is a list of commands that a service such as GitHub runs by itself after each change.",
    r"[Cc]ommit(ted)?": "To commit a file is to save it in your git repository. If you send an archive, just put the "
    "file in it.",
}


def for_authors(text: str) -> str:
    for to_the_editor, to_authors in _REWORDED.items():
        text = re.sub(to_the_editor, to_authors, text)
    return text


def explained(text: str) -> list[str]:
    """What the terms of the trade in a text mean."""
    return [meaning for term, meaning in _TERMS.items() if re.search(rf"\b({term})\b", text)]
