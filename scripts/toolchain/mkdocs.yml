channels:
  - conda-forge
  - nodefaults
dependencies:
  - mkdocs=1.6
