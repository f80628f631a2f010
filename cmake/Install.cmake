# What `cmake --install` gives, in the components "c" and "lua", and what goes into a rock. No
# installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# scripts/skitter/cli/files/install.lua finds these files again.
function(install_lua_package vm lua_dir module_dir)
  install(TARGETS native_${vm} LIBRARY DESTINATION ${module_dir}/skitter COMPONENT lua)
  install(DIRECTORY scripts/skitter DESTINATION ${lua_dir} COMPONENT lua)
  install(DIRECTORY scripts/enemies scripts/playground scripts/template examples/platformer
          DESTINATION ${lua_dir}/skitter/data COMPONENT lua OPTIONAL)
  install(FILES LICENSE NOTICES DESTINATION ${lua_dir}/skitter/data COMPONENT lua)
endfunction()

function(install_rock)
  install_lua_package(${rock_vm} lua lib)
  # The command makes and plays LÖVE games, whichever Lua it runs on itself.
  if(rock_vm STREQUAL "lua5.4" AND TARGET native_luajit)
    install(TARGETS native_luajit LIBRARY DESTINATION lib/skitter/luajit/skitter)
  endif()
endfunction()

function(install_for_lua)
  # Lua looks in these folders, whatever the system calls its own.
  if(TARGET native_lua5.4)
    install_lua_package(lua5.4 share/lua/5.4 lib/lua/5.4)
  endif()
  if(TARGET native_luajit)
    install_lua_package(luajit share/lua/5.1 lib/lua/5.1)
  endif()
  install(PROGRAMS cmake/launcher.sh DESTINATION bin RENAME skitter COMPONENT lua)
  install(FILES scripts/bin/skitter DESTINATION share/skitter RENAME command.lua COMPONENT lua)
endfunction()

# The library is static and holds some C++, so a C program must be told to link its runtime.
function(list_cxx_runtime result)
  set(libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  list(REMOVE_DUPLICATES libraries)
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

function(install_pkg_config cxx_runtime)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_headers ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM cxx_runtime PREPEND -l)
  set(libraries ${recast_libraries} ${cxx_runtime})
  list(JOIN libraries " " libraries)
  configure_file(cmake/skitter.pc.in skitter.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/skitter.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)
endfunction()

function(install_cmake_package cxx_runtime)
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/skitter)
  configure_package_config_file(cmake/skitter-config.cmake.in skitter-config.cmake
    INSTALL_DESTINATION ${folder} PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
  write_basic_package_version_file(skitter-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/skitter-config.cmake
                ${PROJECT_BINARY_DIR}/skitter-config-version.cmake
          DESTINATION ${folder} COMPONENT c)
endfunction()

function(install_for_c)
  install(TARGETS skitter ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT c)
  install(DIRECTORY runtime/include/skitter DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT c)
  install(FILES LICENSE NOTICES DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT c)
  list_cxx_runtime(cxx_runtime)
  install_cmake_package("${cxx_runtime}")
  install_pkg_config("${cxx_runtime}")
endfunction()

if(rock_vm)
  install_rock()
else()
  install_for_c()
  if(SKITTER_LUA)
    install_for_lua()
  endif()
endif()
