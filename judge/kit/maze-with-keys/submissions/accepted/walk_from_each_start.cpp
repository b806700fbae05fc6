// Plays the maze twice from each start: once with every door shut, and once picking up keys.
#include "maze.h"
#include "play.h"

int main() {
    const Maze maze = readMaze();
    printCount(maze, [&](int row, int col) {
        return !(reach(maze, row, col, 0) & OUT) && canWin(maze, row, col);
    });
}
