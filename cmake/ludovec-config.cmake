# Read by find_package(ludovec). The library is static, so what it links comes along.

include(CMakeFindDependencyMacro)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(PNG)
include(${CMAKE_CURRENT_LIST_DIR}/ludovec-targets.cmake)
