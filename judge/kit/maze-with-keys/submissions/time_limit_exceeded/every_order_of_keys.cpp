// Too slow: tries the keys within reach in every order, though taking one never does harm.
#include "maze.h"

bool canWin(const Maze& maze, int row, int col, Keys held) {
    const Keys found = reach(maze, row, col, held);
    if (found & OUT) return true;
    for (Keys key = 1; key != OUT; key <<= 1)
        if ((found & ~held & key) && canWin(maze, row, col, held | key)) return true;
    return false;
}

int main() {
    const Maze maze = readMaze();
    printCount(maze, [&](int row, int col) { return !(reach(maze, row, col, 0) & OUT) && canWin(maze, row, col, 0); });
}
