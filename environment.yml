# For macOS and Windows, where pynini has no wheel: conda env create -f environment.yml
name: rimeur
channels:
  - conda-forge
dependencies:
  - python=3.13  # The latest that conda-forge has a pynini for.
  - pynini>=2.1.7
  - pip
  - pip:
      - .
