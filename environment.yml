# For macOS and Windows, where pynini has no wheel: conda env create -f environment.yml
name: rimeur
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pynini>=2.1.6
  - pip
  - pip:
      - .
