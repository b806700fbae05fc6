// The open cells of a best room form one path that never touches itself: they are connected, hold
// no cycle, and each has at most two open neighbours. Build it column by column, and remember only
// how the last column's cells are joined and how many neighbours each has.
#include <array>
#include <map>

#include "room.h"

using Column = std::array<int, 8>;  // per row: its piece of path (0 for a wall); then per row: its neighbours

struct Best {
    int cells;
    Column previous;
};

// Adds a column whose open rows are the bits of open. Fails if the cells can no longer become one path.
bool extend(const Column& last, int open, Column& next) {
    Column piece;  // of the last column's cells, then of the new column's
    next = {};
    for (int row = 0; row < 4; row++) piece[row] = last[row], piece[4 + row] = open >> row & 1 ? 5 + row : 0;
    auto join = [&](int a, int b) {
        const int from = piece[a], to = piece[b];
        for (int& p : piece)
            if (p == from) p = to;
        return from != to;
    };
    for (int row = 0; row < 4; row++) {
        if (!piece[4 + row]) continue;
        if (last[row] && (last[4 + row] == 2 || !join(row, 4 + row))) return false;
        if (row > 0 && piece[3 + row] && !join(3 + row, 4 + row)) return false;
        next[4 + row] = (last[row] != 0) + (open << 1 >> row & 1) + (open >> (row + 1) & 1);
        if (next[4 + row] > 2) return false;
    }
    auto firstRow = [&](int p) {
        for (int row = 0; row < 4; row++)
            if (piece[4 + row] == p) return row + 1;
        return 0;
    };
    for (int row = 0; row < 4; row++) {
        if (piece[row] && !firstRow(piece[row])) return false;  // a piece was left behind
        if (piece[4 + row]) next[row] = firstRow(piece[4 + row]);
    }
    return true;
}

bool isOnePiece(const Column& column) {
    int pieces = 0;
    for (int row = 0; row < 4; row++) pieces += column[row] == row + 1;
    return pieces == 1;
}

int main() {
    std::vector<std::map<Column, Best>> best(«MaxRoomWidth» + 1);
    best[0][Column{}] = {};
    for (int col = 1; col <= «MaxRoomWidth»; col++) {
        for (const auto& last : best[col - 1]) {
            for (int open = 1; open < 16; open++) {
                Column next;
                if (!extend(last.first, open, next)) continue;
                int cells = last.second.cells;
                for (int row = 0; row < 4; row++) cells += open >> row & 1;
                if (cells > best[col][next].cells) best[col][next] = {cells, last.first};
            }
        }
    }
    for (int width : readWidths()) {
        Column column{};
        int cells = 0;
        for (const auto& last : best[width])
            if (isOnePiece(last.first) && last.second.cells > cells) column = last.first, cells = last.second.cells;
        Room room(4, std::string(width, '#'));
        for (int col = width; col > 0; column = best[col--][column].previous)
            for (int row = 0; row < 4; row++)
                if (column[row]) room[row][col - 1] = '.';
        printRoom(pathLength(room), room);
    }
}
