// Plays the maze twice from each start: once with every door shut, and once picking up keys.
#include "maze.h"
#include "play.h"

class MazeWithKeys {
public:
    int startingPoints(std::vector<std::string> maze) {
        return countStarts(maze, [&](int row, int col) {
            return !(reach(maze, row, col, 0) & OUT) && canWin(maze, row, col);
        });
    }
};

#include "driver.cpp"
