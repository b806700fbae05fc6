// Wrong: also counts the starts from which no door is needed.
#include "maze.h"
#include "play.h"

class MazeWithKeys {
public:
    int startingPoints(std::vector<std::string> maze) {
        return countStarts(maze, [&](int row, int col) { return canWin(maze, row, col); });
    }
};

#include "driver.cpp"
