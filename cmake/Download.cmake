# Other people's sources that are compiled in, each pinned by its checksum.
include_guard()

set(downloads ${PROJECT_BINARY_DIR}/downloads)
if(DEFINED ENV{SKITTER_DOWNLOADS})
  file(TO_CMAKE_PATH "$ENV{SKITTER_DOWNLOADS}" downloads)
endif()

# Debian keeps the same archive, and a build machine often reaches nothing but its mirror.
function(download_archive archive package url)
  if(EXISTS /etc/debian_version)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/debian-source.sh ${downloads}
                            source ${package} OUTPUT_QUIET ERROR_QUIET)
  endif()
  if(NOT EXISTS ${archive})
    file(DOWNLOAD ${url} ${archive}.part STATUS status TLS_VERIFY ON)
    if(NOT status MATCHES "^0;")
      list(GET status 1 reason)
      message(FATAL_ERROR "${package} could not be downloaded: ${reason}. To build offline, save\n"
                          "  ${url}\nas\n  ${archive}")
    endif()
    file(RENAME ${archive}.part ${archive})
  endif()
endfunction()

# Unpacks what matches PATTERNS into the build folder, unless the file UNLESS is there.
function(unpack_source)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "UNLESS;PACKAGE;FILE;URL;SHA256" PATTERNS)
  if(EXISTS ${arg_UNLESS})
    return()
  endif()
  set(archive ${downloads}/${arg_FILE})
  if(NOT EXISTS ${archive})
    message(STATUS "Downloading ${arg_FILE}")
    download_archive(${archive} ${arg_PACKAGE} ${arg_URL})
  endif()
  file(SHA256 ${archive} sha256)
  if(NOT sha256 STREQUAL arg_SHA256)
    message(FATAL_ERROR "${archive} has the SHA-256 ${sha256}, not ${arg_SHA256}. "
                        "Remove it, and it will be downloaded again.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${PROJECT_BINARY_DIR} PATTERNS ${arg_PATTERNS})
endfunction()
