# The system's Python comes first, because that is where a distribution installs jsonschema.
find_program(SANDTABLE_SCHEMA_PYTHON python3 HINTS /usr/bin)
add_test(NAME ruleset-schema COMMAND ${SANDTABLE_SCHEMA_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/check_schema.py)
