channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint=1.7
