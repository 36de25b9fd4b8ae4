# Binder reads this file instead of the one at the root, and cannot follow a symlink.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - -e ..
