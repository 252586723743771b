version: 1
title: Pinned environment
rules:
  - id: no-environment
    title: No environment is defined for the analysis
    severity: note
    gates: [pinned]
    blocks: fail
    layer: system
    waivable: false
    why: >-
      A lock fixes packages, but not the version of R or Python, the system's libraries or the compilers beneath them.
      Those change results too, and packages that install today often fail to install a few years on.
    remedy: Add a Dockerfile that starts from an image named by digest, copies the lock and installs it. `reprolint fix --online` writes one.
    failing: {like: [python-l1]}
    passing: &python-l2 {like: [python-l1, python-image]}

  - id: image-not-pinned
    title: An image is named without its digest
    severity: note
    gates: [pinned]
    blocks: fail
    layer: system
    why: >-
      A tag, even one with a full version, is moved whenever its publisher rebuilds the image. A digest names one
      set of contents for good.
    remedy: >-
      Run `reprolint fix --online`, which adds the digest after the tag, as in `NAME:TAG@sha256:...`.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim
          COPY requirements.txt .
          RUN pip install -r requirements.txt
    passing: *python-l2

  - id: image-not-named
    title: An image's name depends on a variable with no value
    severity: note
    gates: [pinned]
    blocks: fail
    layer: system
    why: Whoever builds or starts the environment chooses the image, and the repository does not record which was used.
    remedy: Give the variable a default that ends in the image's digest.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          ARG BASE
          FROM $BASE
          COPY requirements.txt .
          RUN pip install -r requirements.txt
    passing:
      like: [python-l1]
      files:
        Dockerfile: |
          ARG BASE=python:3.12.8-slim@<digest>
          FROM $BASE
          COPY requirements.txt .
          RUN pip install -r requirements.txt

  - id: lock-not-restored
    title: The environment does not install the lock
    severity: note
    gates: [restores]
    blocks: fail
    layer: packages
    why: >-
      The lock records the versions that the analysis was run with. An environment that installs from another list,
      or by name, gets whatever is newest on the day that it is built.
    remedy: Copy the lock into the image and install from it.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          RUN pip install numpy
    passing: *python-l2

  - id: no-lock-to-restore
    title: The environment has no lock to install
    severity: note
    gates: [restores]
    blocks: fail
    layer: packages
    waivable: false
    why: Without a lock, nothing says which versions of the packages a rebuilt image should hold.
    remedy: Make a lock of the packages first, then install it in the image.
    failing:
      like: [python-l1]
      files:
        requirements.txt: null
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          RUN pip install numpy
    passing: *python-l2

  - id: lock-overridden
    title: Locked packages are replaced by other versions
    severity: note
    gates: [restores]
    blocks: fail
    layer: packages
    why: The environment installs the lock and then changes it, so the analysis runs with versions that the lock does not record.
    remedy: Take this step out. If the newer version is needed, put it in the lock.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          COPY requirements.txt .
          RUN pip install -r requirements.txt
          RUN pip install --upgrade numpy
    passing: *python-l2

  - id: analysis-in-other-interpreter
    title: The analysis does not start where the lock was installed
    severity: note
    gates: [restores]
    blocks: unknown
    layer: packages
    why: Each Python, virtual environment, R library and Julia project has packages of its own. Another finds other versions of them, or none.
    remedy: Put that environment's `bin` folder first on `PATH`, or start the analysis with its `bin/python`.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          COPY . .
          RUN python -m venv /opt/venv && /opt/venv/bin/pip install -r requirements.txt
          CMD ["python", "fit.py"]
    passing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          COPY . .
          RUN python -m venv /opt/venv && /opt/venv/bin/pip install -r requirements.txt
          CMD ["/opt/venv/bin/python", "fit.py"]

  - id: restore-failure-ignored
    title: A failure to install the lock is ignored
    severity: note
    gates: [restores]
    blocks: fail
    layer: packages
    why: The image is built whether or not the locked packages went in, so it may hold other versions or none.
    remedy: Take out the fallback, so that the build stops when the lock cannot be installed.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          COPY requirements.txt .
          RUN pip install -r requirements.txt || true
    passing: *python-l2

  - id: restore-not-followed
    title: What the environment installs could not be followed
    severity: note
    gates: [restores]
    blocks: unknown
    layer: packages
    why: A step runs something that cannot be read from the repository, and no other step installs the lock.
    remedy: Install the lock in a line of the recipe, or in a script that is committed and copied into the image.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          ARG LIST
          COPY . .
          RUN pip install -r "$(cat $LIST)"
    passing: *python-l2

  - id: image-contents-unknown
    title: Nothing shows what a ready-made image holds
    severity: note
    gates: [restores]
    blocks: unknown
    layer: packages
    why: >-
      The image may hold exactly the locked packages, but an audit does not download images, and the repository
      neither builds this one nor installs the lock in it.
    remedy: >-
      Commit the recipe and the command that builds the image under this name, or install the lock when the container
      starts. To vouch for it yourself, name it in the setting `environment`; the level then shows as waived.
    failing:
      like: [python-l1]
      files: &ready-made
        compose.yaml: |
          services:
            fit:
              image: ghcr.io/example-lab/analysis@<digest>
              command: python fit.py
    passing:
      like: [python-l1, python-image]
      files:
        <<: *ready-made
        publish.sh: |
          docker build --tag ghcr.io/example-lab/analysis --push .

  - id: library-hidden-by-mount
    title: A mounted folder hides the image's packages from the analysis
    severity: note
    gates: [not-shadowed]
    blocks: fail
    layer: packages
    why: >-
      A folder that is mounted into a container covers what the image has at that place. The analysis then uses
      whatever lies in that folder on the host, or installs its packages anew, and not what the image fixed.
    remedy: Install the packages outside the mounted folder, or mount only the folders of data and results.
    failing:
      like: [python-l1]
      files:
        Dockerfile: &in-project-library |
          FROM python:3.12.8-slim@<digest>
          WORKDIR /work
          ENV PATH=/work/.venv/bin:$PATH
          COPY . .
          RUN python -m venv .venv && pip install -r requirements.txt
        run.sh: |
          docker build -t analysis .
          docker run -v "$PWD:/work" analysis python fit.py
    passing: &only-results
      like: [python-l1]
      files:
        Dockerfile: *in-project-library
        run.sh: |
          docker build -t analysis .
          docker run -v "$PWD/results:/work/results" analysis python fit.py

  - id: mounted-command-not-followed
    title: A mount hides the image's packages from a command that is not known
    severity: note
    gates: [not-shadowed]
    blocks: unknown
    layer: packages
    why: If that command runs the analysis, it does so without the packages that the image fixed.
    remedy: Install the packages outside the mounted folder, or mount only the folders of data and results.
    failing:
      like: [python-l1]
      files:
        Dockerfile: *in-project-library
        run.sh: |
          docker build -t analysis .
          docker run -v "$PWD:/work" analysis "$(cat step.txt)"
    passing: *only-results

  - id: library-hidden-in-session
    title: A mounted folder hides the image's packages from a shell or an editor
    severity: warning
    gates: [not-shadowed]
    layer: packages
    why: Results that are made by hand in this container do not come from the packages that the image fixed.
    remedy: Install the packages outside the mounted folder.
    failing:
      like: [python-l1]
      files:
        Dockerfile: *in-project-library
        shell.sh: |
          docker build -t analysis .
          docker run -it -v "$PWD:/work" analysis bash
    passing: *only-results

  - id: mount-searched-first
    title: A mounted folder is searched before the image's packages
    severity: note
    gates: [not-shadowed]
    blocks: unknown
    layer: packages
    why: The folder lies outside the repository, and any package in it takes the place of the one that the image fixed.
    remedy: Take the folder off the search path, and add what the analysis needs from it to the lock.
    failing:
      like: [python-l1, python-image]
      files:
        run.sh: |
          docker build -t analysis .
          docker run -v ~/lib:/host -e PYTHONPATH=/host analysis python fit.py
    passing:
      like: [python-l1, python-image]
      files:
        run.sh: |
          docker build -t analysis .
          docker run analysis python fit.py

  - id: analysis-after-container
    title: A script runs a part of the analysis outside the container
    severity: warning
    gates: [restores]
    layer: packages
    why: Only the command that is given to a container runs in it. What follows uses the packages of the machine itself.
    remedy: Give this command to the container too, as in `docker run IMAGE sh -c "first && second"` or `apptainer exec`.
    failing:
      like: [python-l1, python-image]
      files:
        run.sh: |
          docker build -t analysis .
          docker run analysis mkdir -p results && python fit.py
    passing:
      like: [python-l1, python-image]
      files:
        run.sh: |
          docker build -t analysis .
          docker run analysis sh -c "mkdir -p results && python fit.py"

  - id: mount-switches-library
    title: A mounted .Rprofile turns R away from the image's packages
    severity: warning
    gates: [restores]
    blocks: unknown
    layer: packages
    why: >-
      The image restored the lock into R's own library. A project's .Rprofile starts renv, which looks in the project's
      library instead, so the analysis may stop or use packages that lie on the host.
    remedy: Set `RENV_CONFIG_AUTOLOADER_ENABLED=FALSE` in the image, or mount only the folders of data and results.
    failing:
      like: [r-l1]
      files: &mounted-profile
        .Rprofile: |
          source("renv/activate.R")
        Dockerfile: |
          FROM rocker/r-ver:4.4.2@<digest>
          WORKDIR /work
          COPY renv.lock .
          RUN Rscript -e "renv::restore()"
        run.sh: |
          docker build -t analysis .
          docker run -v "$PWD:/work" analysis Rscript fit.R
    passing:
      like: [r-l1]
      files:
        <<: *mounted-profile
        run.sh: |
          docker build -t analysis .
          docker run -v "$PWD:/work" -e RENV_CONFIG_AUTOLOADER_ENABLED=FALSE analysis Rscript fit.R

  - id: system-package-unversioned
    title: System packages are installed with no version
    severity: warning
    layer: system
    why: An image that has been built keeps them, but building it again later brings other versions.
    remedy: Keep the built image in a registry or an archive, or install from a dated mirror such as snapshot.debian.org.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          RUN apt-get update && apt-get install -y libhdf5-dev
    passing: *python-l2

  - id: tool-not-pinned
    title: A package outside the lock is installed with no version
    severity: warning
    layer: system
    why: Building the image again later brings another version, which may behave differently or bring other packages.
    remedy: Give it an exact version, or add it to the lock.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          COPY requirements.txt .
          RUN pip install jupyterlab && pip install -r requirements.txt
    passing: *python-l2

  - id: recipe-download-unchecked
    title: A recipe downloads something with no checksum
    severity: warning
    layer: system
    why: What lies at an address can change or vanish, and a rebuild would not notice a change.
    remedy: Download a fixed release to a file and check it with `sha256sum -c`, or use `ADD --checksum`.
    failing:
      like: [python-l1]
      files:
        Dockerfile: |
          FROM python:3.12.8-slim@<digest>
          RUN curl -fsSL https://example.org/install.sh | sh
    passing: *python-l2

  - id: runtime-version-differs
    title: The lock and the image have different versions of the language
    severity: warning
    layer: runtime
    why: Packages that were locked under one version of R or Python may not install, or may behave differently, under another.
    remedy: Start from the image of the version that the lock records, or write the lock again inside the image.
    failing:
      like: [r-l1]
      files:
        Dockerfile: |
          FROM rocker/r-ver:4.2.3@<digest>
          COPY renv.lock .
          RUN Rscript -e "renv::restore()"
    passing:
      like: [r-l1]
      files:
        Dockerfile: |
          FROM rocker/r-ver:4.4.2@<digest>
          COPY renv.lock .
          RUN Rscript -e "renv::restore()"
