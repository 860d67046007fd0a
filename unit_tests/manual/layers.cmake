# scripts/layers, on a small tree whose folders are in order, and then with each fault planted.
include(${CMAKE_CURRENT_LIST_DIR}/../support/expect.cmake)

file(REMOVE_RECURSE ${TREE})
file(WRITE ${TREE}/docs/architecture.md "## Folders\n\n| `low/` | |\n| `high/` | |\n")
file(WRITE ${TREE}/low/parts/bolt.hpp "#include <vector>\n")
file(WRITE ${TREE}/high/whole/engine.hpp "#include <parts/bolt.hpp>\n")
expect(passes "^$" ${SCRIPT} ${TREE})

foreach(name <whole/engine.hpp> "\"../../high/whole/engine.hpp\"")
  file(WRITE ${TREE}/low/parts/bolt.hpp "#include <vector>\n#include ${name}\n")
  expect(fails "low/parts/bolt.hpp:2: low includes high/whole/engine.hpp" ${SCRIPT} ${TREE})
endforeach()

file(WRITE ${TREE}/low/parts/bolt.hpp "")
file(WRITE ${TREE}/stray/nut.cpp "")
expect(fails "stray/nut.cpp: its folder is not in the table" ${SCRIPT} ${TREE})
