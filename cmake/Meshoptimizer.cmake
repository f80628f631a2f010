# Defines skitter_meshopt, for its header, and skitter_meshopt_objects for the core to take in.
#
# Its codecs are compiled in, so that a game ships no library for them, and without SIMD, whose
# filters round differently on each processor.
include(${CMAKE_CURRENT_LIST_DIR}/Download.cmake)

set(meshopt_file meshoptimizer_0.22+dfsg.orig.tar.xz)
set(meshopt_source ${PROJECT_BINARY_DIR}/zeux-meshoptimizer-4affad0/src)
unpack_source(
  UNLESS ${meshopt_source}/vertexfilter.cpp
  PACKAGE meshoptimizer/trixie
  FILE ${meshopt_file}
  URL https://deb.debian.org/debian/pool/main/m/meshoptimizer/${meshopt_file}
  SHA256 eafe61c2e8840874cb9204f19fc9553d93221f722182ce79c0a1f8d960292470
  PATTERNS "*/src/*")

add_library(skitter_meshopt INTERFACE)
target_include_directories(skitter_meshopt SYSTEM INTERFACE ${meshopt_source})

# A game that links the static library may have a meshoptimizer of its own.
foreach(name VertexBuffer IndexBuffer IndexSequence FilterOct FilterQuat FilterExp
             VertexBufferBound IndexBufferBound IndexSequenceBound VertexVersion IndexVersion)
  target_compile_definitions(skitter_meshopt INTERFACE
    meshopt_encode${name}=skt_meshopt_encode${name} meshopt_decode${name}=skt_meshopt_decode${name})
endforeach()

add_library(skitter_meshopt_objects OBJECT ${meshopt_source}/indexcodec.cpp
            ${meshopt_source}/vertexcodec.cpp ${meshopt_source}/vertexfilter.cpp)
target_link_libraries(skitter_meshopt_objects PRIVATE skitter_meshopt)
target_compile_definitions(skitter_meshopt_objects PRIVATE MESHOPTIMIZER_NO_SIMD)
# A damaged file can make a filter convert NaN to an integer, which spoils only that file's numbers.
target_compile_options(skitter_meshopt_objects PRIVATE
                       "$<$<CXX_COMPILER_ID:GNU,Clang>:-w;-fno-sanitize=undefined>")
