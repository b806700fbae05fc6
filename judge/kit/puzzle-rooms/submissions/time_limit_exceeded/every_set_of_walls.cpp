// Too slow: tries every set of walls, and in each measures from every cell.
#include "room.h"

struct Search {
    int width, best = 0;
    std::string cells, design;  // the four rows, one after another

    explicit Search(int given) : width(given), cells(4 * given, '.') { chooseWalls(0); }

    void chooseWalls(int from) {
        for (int start = 0; start < 4 * width; start++)
            if (cells[start] == '.') measure(start);
        for (int wall = from; wall < 4 * width; wall++) {
            cells[wall] = '#';
            chooseWalls(wall + 1);
            cells[wall] = '.';
        }
    }

    void measure(int start) {
        std::vector<int> moves(cells.size(), -1), queue{start};
        moves[start] = 0;
        for (std::size_t next = 0; next < queue.size(); next++) {
            const int at = queue[next];
            for (int to : {at - width, at + width, at % width ? at - 1 : -1, (at + 1) % width ? at + 1 : -1}) {
                if (to < 0 || to >= 4 * width || cells[to] == '#' || moves[to] >= 0) continue;
                moves[to] = moves[at] + 1;
                queue.push_back(to);
            }
        }
        if (moves[queue.back()] <= best) return;
        best = moves[queue.back()];
        design = cells;
        design[start] = 'S', design[queue.back()] = 'E';
    }
};

int main() {
    for (int width : readWidths()) {
        const Search search(width);
        std::printf("%d\n", search.best);
        for (int row = 0; row < 4; row++) std::puts(search.design.substr(row * width, width).c_str());
    }
}
