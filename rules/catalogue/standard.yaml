version: 1
title: The Data and Code Availability Standard, with --policy dcas
rules:
  - id: dcas-no-code
    title: The package holds no source code
    severity: error
    layer: code
    why: The standard asks for the code behind the results, as source files.
    remedy: Add the scripts that make the tables and figures.
    failing: {options: {policy: dcas}, files: {README.md: "A study\n"}}
    passing: {options: {policy: dcas}, files: {fit.R: "print(1)\n"}}

  - id: dcas-no-readme
    title: The package has no README
    severity: error
    layer: code
    why: A reader needs to be told where the data come from and how to run the code.
    remedy: Add a README to the top folder. The Social Science Data Editors' template README shows what belongs in it.
    failing: {options: {policy: dcas}, files: {fit.R: "print(1)\n"}}
    passing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", README.md: "A study\n"}}

  - id: dcas-readme-unread
    title: The README could not be read
    severity: warning
    layer: code
    why: Its contents could not be checked.
    remedy: Add the same text as README.md or README.txt.
    failing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", README.docx: "damaged"}}
    passing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", README.md: "A study\n"}}

  - id: dcas-readme-topic
    title: The README may leave out something that the standard asks for
    severity: warning
    layer: code
    why: A reader cannot learn this from the code.
    remedy: Add it to the README, if it is not there in other words.
    failing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", README.md: "A study\n"}}
    passing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", README.md: "Data availability: public. Run fit.R in R 4.4, which takes 2 minutes. fit.R makes Table 1 and Figure 1.\n"}}

  - id: dcas-readme-names-absent-file
    title: The README names a script that is not in the package
    severity: warning
    layer: code
    why: A reader who follows the README will look for it.
    remedy: Add the script, or correct its name in the README.
    failing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", README.md: "Run tables.R first.\n"}}
    passing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", README.md: "Run fit.R first.\n"}}

  - id: dcas-readme-omits-package
    title: The README does not list every package that the code needs
    severity: warning
    layer: code
    why: A reader must know what to install.
    remedy: List each package in the README, with the version that was used.
    failing: {options: {policy: dcas}, files: {fit.R: "library(fixest)\n", README.md: "A study\n"}}
    passing: {options: {policy: dcas}, files: {fit.R: "library(fixest)\n", README.md: "It needs fixest 0.12.\n"}}

  - id: dcas-secret
    title: The code seems to hold a key or password
    severity: warning
    layer: code
    why: Whatever is deposited becomes public.
    remedy: If it is one, take it out, have it revoked, and read it from the environment instead.
    failing: {options: {policy: dcas}, files: {fit.R: "api_key <- \"00000000made0up00000000\"\n"}}
    passing: {options: {policy: dcas}, files: {fit.R: "api_key <- Sys.getenv(\"API_KEY\")\n"}}

  - id: dcas-personal-data
    title: A data file may hold personal data
    severity: warning
    layer: code
    why: Data that identify a person may be published only where that is permitted.
    remedy: Check these columns, and remove them unless they may be public.
    failing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", survey.csv: "id,first_name\n1,x\n"}}
    passing: {options: {policy: dcas}, files: {fit.R: "print(1)\n", survey.csv: "id,age\n1,40\n"}}
