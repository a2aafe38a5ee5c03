# A module is a static library made of src/<name>/ and include/sandtable/<name>/.
function(sandtable_module name)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    ${name}/*.cpp ${name}/*.hpp ${PROJECT_SOURCE_DIR}/include/sandtable/${name}/*.hpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(sandtable_${name} STATIC ${sources})
  target_link_libraries(sandtable_${name} PUBLIC sandtable_options fmt::fmt ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_include_directories(sandtable_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  sandtable_precompile(sandtable_${name} ${arg_PRECOMPILE})
endfunction()

# Compiles the files that match the patterns into a target, under :/ and their path from `base`.
function(sandtable_embed target name base)
  list(TRANSFORM ARGN PREPEND ${base}/)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  qt_add_resources(${target} ${name} PREFIX / BASE ${base} FILES ${files})
endfunction()

# Tells GCC how hard to optimise some modules of a release.
function(sandtable_optimise options)
  foreach(module ${ARGN})
    target_compile_options(sandtable_${module} PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:${options}>")
  endforeach()
endfunction()

sandtable_module(geometry PRIVATE Boost::headers)
# Boost 1.74 casts numbers out of its own enumerations' range, which Clang 16 to 19 refuse unless told.
# GCC ignores the option, and clang-tidy reads it from GCC's command line.
target_compile_options(sandtable_geometry PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-enum-constexpr-conversion>)
sandtable_module(expr PUBLIC sandtable_geometry)
sandtable_module(model PUBLIC sandtable_expr)
sandtable_module(recognition PUBLIC sandtable_model)
sandtable_module(rules PUBLIC sandtable_model PRIVATE sandtable_recognition)
sandtable_module(planning PUBLIC sandtable_rules PRIVATE sandtable::glpk)
sandtable_module(play PUBLIC sandtable_planning)
# A game spends a fifth of its time in the C library's allocator, and a third of that in mimalloc. Sanitizers bring their own.
if(mimalloc_FOUND AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize")
  target_link_libraries(sandtable_play PUBLIC mimalloc)
endif()
sandtable_module(io PUBLIC sandtable_play Qt6::Core PRIVATE nlohmann_json::nlohmann_json libzip::zip
  PRECOMPILE <QString> <QDir>)
sandtable_embed(sandtable_io rulesets ${PROJECT_SOURCE_DIR} rulesets/*.json)
sandtable_embed(sandtable_io examples ${PROJECT_SOURCE_DIR}/resources examples/*.json)
sandtable_embed(sandtable_io data ${PROJECT_SOURCE_DIR}/resources list-words.json basing.json table-themes.json)
sandtable_module(workspace PUBLIC sandtable_io PRECOMPILE <QObject>)
sandtable_module(cards PUBLIC sandtable_play Qt6::Core PRECOMPILE <QString>)
sandtable_module(vision PUBLIC sandtable_io Qt6::Gui PRIVATE apriltag::apriltag cminpack::cminpack heif PRECOMPILE <QImage>)
sandtable_module(render PUBLIC sandtable_vision PRIVATE Qt6::Svg PRECOMPILE <QPainter> <QPainterPath>)
sandtable_module(documents PUBLIC sandtable_render PRECOMPILE <QPainter>)
sandtable_module(server PUBLIC sandtable_cards sandtable_render sandtable_workspace Qt6::Network PRIVATE Boost::headers sandtable::qrcodegen
  PRECOMPILE <QJsonObject>)
sandtable_embed(sandtable_server page ${PROJECT_SOURCE_DIR}/resources web/*.html web/*.css web/*.js)
sandtable_module(cli PUBLIC sandtable_documents sandtable_server)
sandtable_module(gui PUBLIC sandtable_documents sandtable_server Qt6::Widgets spdlog::spdlog
  PRIVATE Qt6::Svg Qt6::PrintSupport
  PRECOMPILE <QComboBox> <QDialog> <QLabel> <QMainWindow> <QMenu> <QPainter> <QPushButton> <QTreeWidget>)
sandtable_embed(sandtable_gui icons ${PROJECT_SOURCE_DIR}/resources icons/*.svg new-game.json theme.qss)
sandtable_embed(sandtable_gui guides ${PROJECT_SOURCE_DIR} docs/*.md docs/images/*.png docs/tutorial/*.json)
# No other module uses the window, so its headers lie beside its code.
target_include_directories(sandtable_gui INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
# moc reads only a module's own headers, so it need not wait until the libraries below are built.
set_target_properties(sandtable_workspace sandtable_server sandtable_gui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

# A game spends its time in the first four. The others mostly call Qt, and so are better quick to build.
sandtable_optimise("-O3;-fno-math-errno;-fno-plt" geometry expr model rules)
sandtable_optimise(-fno-plt play)
sandtable_optimise(-O1 cards documents server cli gui)

# These include windows.h, whose macros such as `near` must not reach the files beside them.
if(WIN32)
  set_source_files_properties(io/system.cpp vision/tags.cpp server/http.cpp server/keep_awake.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(sandtable_server PRIVATE ws2_32)
endif()

add_executable(sandtable WIN32 MACOSX_BUNDLE gui/main.cpp)
target_link_libraries(sandtable PRIVATE sandtable_gui)
if(MINGW) # Qt's entry point would bring in MinGW's own way of ending threads, which `io::prepare_process` cannot mend.
  set_target_properties(sandtable PROPERTIES qt_no_entrypoint ON)
endif()
add_executable(sandtable-cli cli/main.cpp)
target_link_libraries(sandtable-cli PRIVATE sandtable_cli)
