channels:
  - conda-forge
  - nodefaults
dependencies:
  - ccache=4
