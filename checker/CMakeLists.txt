add_subdirectory(model)
add_subdirectory(lifetime)
add_subdirectory(validate)
add_subdirectory(query)
