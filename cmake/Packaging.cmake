# What `cmake --install` and CPack deliver, beside the targets themselves.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/BufxLint)
configure_package_config_file(cmake/BufxLintConfig.cmake.in BufxLintConfig.cmake
  INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(BufxLintConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/BufxLintConfig.cmake
  ${PROJECT_BINARY_DIR}/BufxLintConfigVersion.cmake
  cmake/BufxLintFiles.cmake
  DESTINATION ${package_folder})
install(EXPORT BufxLintTargets NAMESPACE BufxLint:: DESTINATION ${package_folder})
install(DIRECTORY include/bufx TYPE INCLUDE)
install(DIRECTORY integrations DESTINATION ${CMAKE_INSTALL_DATADIR}/bufx-lint
  PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME bufx-lint)
  set(CPACK_PACKAGE_CONTACT "The bufx-lint project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Static checker for buffers in MLIR")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, libz3-dev, libisl-dev, mlir-22-tools")
  include(CPack)
endif()
