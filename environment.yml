# The dependencies are listed once, in pyproject.toml.
name: bootstrap-notebooks
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - -e .[dev]
