# Apart from compilers.yml, whose Emscripten pins a Binaryen too old for it from -O2 up.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
