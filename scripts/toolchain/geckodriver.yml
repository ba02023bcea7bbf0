channels:
  - conda-forge
  - nodefaults
dependencies:
  - geckodriver=0.37
