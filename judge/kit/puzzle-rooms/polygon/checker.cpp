// Checker for Polygon: walks each room of the output and of the answer, and compares their distances.
#include <algorithm>
#include <string>
#include <vector>

#include "testlib.h"

// Returns the moves from S to E, or -1. The cells are the four rows, one after another.
int walk(const std::string& cells, int width) {
    std::vector<int> moves(cells.size(), -1), queue{int(cells.find('S'))};
    moves[queue[0]] = 0;
    for (std::size_t next = 0; next < queue.size(); next++) {
        const int at = queue[next];
        for (int to : {at - width, at + width, at % width ? at - 1 : -1, (at + 1) % width ? at + 1 : -1}) {
            if (to < 0 || to >= 4 * width || cells[to] == '#' || moves[to] >= 0) continue;
            moves[to] = moves[at] + 1;
            queue.push_back(to);
        }
    }
    return moves[cells.find('E')];
}

int readRoom(InStream& stream, int room, int width) {
    const int stated = stream.readInt(1, 4 * width, "distance");
    std::string cells;
    for (int row = 0; row < 4; row++) {
        const std::string tiles = stream.readToken();
        if (int(tiles.size()) != width || tiles.find_first_not_of("SE#.") != std::string::npos)
            stream.quitf(_wa, "room %d: expected 4 rows of %d characters, each S, E, # or .", room, width);
        cells += tiles;
    }
    if (std::count(cells.begin(), cells.end(), 'S') != 1 || std::count(cells.begin(), cells.end(), 'E') != 1)
        stream.quitf(_wa, "room %d: expected one S and one E", room);
    const int real = walk(cells, width);
    if (real < 0) stream.quitf(_wa, "room %d: no walk leads from S to E", room);
    if (real != stated) stream.quitf(_wa, "room %d: the stated distance is %d, but the real one is %d", room, stated, real);
    return real;
}

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    const int rooms = inf.readInt();
    for (int room = 1; room <= rooms; room++) {
        const int width = inf.readInt(), best = readRoom(ans, room, width), given = readRoom(ouf, room, width);
        if (given < best) quitf(_wa, "room %d: valid, but %d where %d is possible", room, given, best);
        if (given > best) quitf(_fail, "room %d: the contestant's %d beats the answer's %d", room, given, best);
    }
    quitf(_ok, "%d rooms", rooms);
}
