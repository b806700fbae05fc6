#include <cstdio>
#include <string>
#include <vector>

using Maze = std::vector<std::string>;
using Keys = unsigned;  // bit 0 is key a
const Keys OUT = 1u << 26;

Maze readMaze() {
    Maze maze;
    for (char row[64]; std::scanf("%*[^\"]\"%63[^\"]\"", row) == 1;) maze.push_back(row);
    return maze;
}

// Returns the keys that a walk from a cell can reach while it holds the given ones, plus OUT if it can reach the exit.
Keys reach(Maze maze, int startRow, int startCol, Keys held) {
    const int rows = maze.size(), cols = maze[0].size();
    Keys found = 0;
    std::vector<int> pending;
    auto enter = [&](int row, int col) {
        if (row < 0 || row >= rows || col < 0 || col >= cols) return;
        const char tile = maze[row][col];
        if (tile == '#' || (tile >= 'A' && tile <= 'Z' && !(held >> (tile - 'A') & 1))) return;
        if (tile == '*') found |= OUT;
        if (tile >= 'a' && tile <= 'z') found |= 1u << (tile - 'a');
        maze[row][col] = '#';
        pending.push_back(row * 64 + col);
    };
    for (enter(startRow, startCol); !pending.empty();) {
        const int row = pending.back() / 64, col = pending.back() % 64;
        pending.pop_back();
        enter(row - 1, col), enter(row + 1, col), enter(row, col - 1), enter(row, col + 1);
    }
    return found;
}

// Prints the number of floor cells that pass a test.
template <class Test>
void printCount(const Maze& maze, Test counts) {
    int count = 0;
    for (int row = 0; row < int(maze.size()); row++)
        for (int col = 0; col < int(maze[row].size()); col++) count += maze[row][col] == '.' && counts(row, col);
    std::printf("%d\n", count);
}
