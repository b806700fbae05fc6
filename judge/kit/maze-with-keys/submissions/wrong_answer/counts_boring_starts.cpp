// Wrong: also counts the starts from which no door is needed.
#include "maze.h"
#include "play.h"

int main() {
    const Maze maze = readMaze();
    printCount(maze, [&](int row, int col) { return canWin(maze, row, col); });
}
