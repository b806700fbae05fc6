// Wrong: collects the keys around the start, and never the ones behind a door.
#include "maze.h"

int main() {
    const Maze maze = readMaze();
    printCount(maze, [&](int row, int col) {
        const Keys nearby = reach(maze, row, col, 0);
        return !(nearby & OUT) && (reach(maze, row, col, nearby) & OUT);
    });
}
