// Validator for Polygon.
#include <set>
#include <utility>

#include "testlib.h"

std::set<std::pair<int, int>> readCells(int count, int rows, int cols) {
    std::set<std::pair<int, int>> cells;
    for (int i = 0; i < count; i++) {
        const int row = inf.readInt(1, rows, "row");
        inf.readSpace();
        cells.emplace(row, inf.readInt(1, cols, "column"));
        inf.readEoln();
    }
    return cells;
}

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    const int count = inf.readInt(1, «MaxCrowd», "n");
    inf.readSpace();
    const int rows = inf.readInt(1, «MaxCrowdSide», "rows");
    inf.readSpace();
    const int cols = inf.readInt(1, «MaxCrowdSide», "columns");
    inf.readEoln();
    const auto starts = readCells(count, rows, cols), ropes = readCells(count, rows, cols);
    ensuref(int(starts.size()) == count, "two adventurers share a cell");
    ensuref(int(ropes.size()) == count, "two ropes share a cell");
«- if .Official»
    ensuref(rows * cols <= «MaxOfficialCells», "the grid has more than «MaxOfficialCells» cells");
    ensuref(starts != ropes, "every adventurer starts under a rope, so the time is 0");
«- end»
    inf.readEof();
}
