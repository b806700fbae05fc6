// Wrong: treats every key in the maze as already held, even one behind its own door.
#include "maze.h"

int main() {
    const Maze maze = readMaze();
    Keys all = 0;
    for (const std::string& row : maze)
        for (char tile : row)
            if (tile >= 'a' && tile <= 'z') all |= 1u << (tile - 'a');
    printCount(maze, [&](int row, int col) {
        return !(reach(maze, row, col, 0) & OUT) && (reach(maze, row, col, all) & OUT);
    });
}
