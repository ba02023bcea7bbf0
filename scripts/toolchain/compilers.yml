channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - clang-tools=21
  - cmake=4
  - ninja=1
  - gtest=1.18
  - eigen=5.0
