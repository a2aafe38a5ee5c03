# Installs into a temporary prefix, and uses the programs from there.
set(prefix "${BUILD}/installed here")
set(example "share/sandtable/examples/1-chinhat.battle.json")
file(REMOVE_RECURSE ${prefix})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${prefix} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
foreach(call "sandtable;--version" "sandtable-cli;check;${example}" "sandtable-cli;render;${example};-o;map.png"
    "sandtable-cli;validate;share/sandtable/rulesets/unbroken-chain.json")
  execute_process(COMMAND ${prefix}/bin/${call} WORKING_DIRECTORY ${prefix} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
file(READ ${prefix}/map.png signature LIMIT 4 HEX)
if(NOT signature STREQUAL "89504e47")
  message(FATAL_ERROR "The installed program drew no PNG.")
endif()
file(REMOVE_RECURSE ${prefix})
