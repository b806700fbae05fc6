#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

struct Cell {
    int row, col;
};

int distance(Cell a, Cell b) { return std::abs(a.row - b.row) + std::abs(a.col - b.col); }

struct Crowd {
    int count, rows, cols;
    std::vector<Cell> starts, ropes;
};

Crowd readCrowd() {
    Crowd crowd;
    if (std::scanf("%d %d %d", &crowd.count, &crowd.rows, &crowd.cols) != 3) std::exit(1);
    for (Cell cell; std::scanf("%d %d", &cell.row, &cell.col) == 2;)
        (int(crowd.starts.size()) < crowd.count ? crowd.starts : crowd.ropes).push_back(cell);
    return crowd;
}

void printWalk(Cell start, Cell rope, std::string moves, int time) {
    moves.resize(time«if not .Official» + 1«end», 'P');
    std::printf("%d %d %d %d %s\n", start.row, start.col, rope.row, rope.col, moves.c_str());
}
