// Wrong: collects the keys around the start, and never the ones behind a door.
#include "maze.h"

class MazeWithKeys {
public:
    int startingPoints(std::vector<std::string> maze) {
        return countStarts(maze, [&](int row, int col) {
            const Keys nearby = reach(maze, row, col, 0);
            return !(nearby & OUT) && (reach(maze, row, col, nearby) & OUT);
        });
    }
};

#include "driver.cpp"
