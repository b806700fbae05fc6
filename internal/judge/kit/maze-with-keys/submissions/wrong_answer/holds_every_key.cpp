// Wrong: treats every key in the maze as already held, even one behind its own door.
#include "maze.h"

class MazeWithKeys {
public:
    int startingPoints(std::vector<std::string> maze) {
        Keys all = 0;
        for (const std::string& row : maze)
            for (char tile : row)
                if (tile >= 'a' && tile <= 'z') all |= 1u << (tile - 'a');
        return countStarts(maze, [&](int row, int col) {
            return !(reach(maze, row, col, 0) & OUT) && (reach(maze, row, col, all) & OUT);
        });
    }
};

#include "driver.cpp"
