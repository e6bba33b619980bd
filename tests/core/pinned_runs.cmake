# Each example's run, bit for bit, against a hash that an earlier build gave. Other tests show that runs are right;
# this one shows that they have not changed, and are the same on every system. After a change that is meant to alter
# a run, put the new hash, which the failure prints, into pinned-runs.json.

set(folder ${CMAKE_CURRENT_BINARY_DIR}/pinned)
file(REMOVE_RECURSE ${folder})
file(MAKE_DIRECTORY ${folder})
execute_process(COMMAND ${EMULATOR} ${PROGRAM} . ${folder} COMMAND_ERROR_IS_FATAL ANY
                WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/../../resources/examples)

file(READ ${CMAKE_CURRENT_LIST_DIR}/pinned-runs.json pins)
file(GLOB runs RELATIVE ${folder} ${folder}/*)
foreach(run IN LISTS runs)
    file(SHA1 ${folder}/${run} hash)
    string(SUBSTRING ${hash} 0 16 hash)
    string(JSON pin ERROR_VARIABLE unpinned GET "${pins}" ${run})
    if(NOT hash STREQUAL pin)
        message(SEND_ERROR "\"${run}\": \"${hash}\" is not what is pinned.")
    endif()
endforeach()
file(REMOVE_RECURSE ${folder})

list(LENGTH runs made)
string(JSON pinned LENGTH "${pins}")
if(NOT made EQUAL pinned)
    message(SEND_ERROR "${pinned} runs are pinned, and ${made} were made.")
endif()
message(STATUS "${made} runs were compared.")
