# Eigen and GoogleTest: from the conda prefix, else from the machine, else downloaded.
include(FetchContent)

# Only Eigen's own folder is exposed: the host's other headers must not reach an Emscripten build.
find_path(COPPICE_EIGEN Eigen/Eigenvalues HINTS $ENV{COPPICE_PREFIX}/include
  PATHS /usr/include /usr/local/include /opt/homebrew/include PATH_SUFFIXES eigen3
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT COPPICE_EIGEN)
  # SOURCE_SUBDIR names a folder without a CMakeLists.txt, so only the headers are taken.
  FetchContent_Declare(eigen GIT_REPOSITORY https://gitlab.com/libeigen/eigen.git GIT_TAG 5.0.1
    GIT_SHALLOW ON SOURCE_SUBDIR Eigen)
  FetchContent_MakeAvailable(eigen)
  set(COPPICE_EIGEN ${eigen_SOURCE_DIR})
endif()
include_directories(SYSTEM ${COPPICE_EIGEN})

if(NOT EMSCRIPTEN)
  FetchContent_Declare(GTest GIT_REPOSITORY https://github.com/google/googletest.git
    GIT_TAG v1.18.0 GIT_SHALLOW ON FIND_PACKAGE_ARGS HINTS $ENV{COPPICE_PREFIX})
  FetchContent_MakeAvailable(GTest)
endif()
