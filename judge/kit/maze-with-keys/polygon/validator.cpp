// Validator for Polygon.
#include <set>
#include <string>

#include "testlib.h"

const int SIDE = «MaxMazeSide»;

std::string readRow() {
    std::string row;
    for (inf.readChar('"'); inf.curChar() != '"'; row += inf.readChar()) {
        const char tile = inf.curChar();
        ensuref(tile == '.' || tile == '#' || tile == '*' || (tile >= 'a' && tile <= 'z') || (tile >= 'A' && tile <= 'Z'),
                "a row holds only . # * and letters");
    }
    inf.readChar('"');
    ensuref(!row.empty() && int(row.size()) <= SIDE, "a row has 1 to %d cells", SIDE);
    return row;
}

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    inf.readChar('{');
    std::string tiles = readRow();
    const std::size_t width = tiles.size();
    for (int rows = 2; inf.curChar() == ','; rows++) {
        inf.readChar(',');
        if (inf.curChar() != '"') {
            inf.readEoln();
            if (inf.curChar() == ' ') inf.readSpace();
        }
        const std::string row = readRow();
        ensuref(row.size() == width, "the rows differ in length");
        ensuref(rows <= SIDE, "the maze has more than %d rows", SIDE);
        tiles += row;
    }
    inf.readChar('}');
    inf.readEoln();
    inf.readEof();

    std::set<char> once;
    for (char tile : tiles)
        if (tile == '*' || (tile >= 'A' && tile <= 'Z')) ensuref(once.insert(tile).second, "%c occurs twice", tile);
    ensuref(once.count('*') == 1, "the maze has no exit");
}
