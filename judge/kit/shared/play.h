// Reports whether the exit can be reached, opening each door once its key is picked up.
bool canWin(const Maze& maze, int startRow, int startCol) {
    const int rows = maze.size(), cols = maze[0].size();
    std::vector<char> seen(rows * 64);
    std::vector<int> pending, locked(26, -1);  // the doors that were met before their keys
    Keys held = 0;
    auto meet = [&](int row, int col) {
        if (row < 0 || row >= rows || col < 0 || col >= cols || seen[row * 64 + col]) return;
        seen[row * 64 + col] = true;
        const char tile = maze[row][col];
        if (tile >= 'A' && tile <= 'Z' && !(held >> (tile - 'A') & 1)) locked[tile - 'A'] = row * 64 + col;
        else if (tile != '#') pending.push_back(row * 64 + col);
    };
    for (meet(startRow, startCol); !pending.empty();) {
        const int row = pending.back() / 64, col = pending.back() % 64;
        pending.pop_back();
        const char tile = maze[row][col];
        if (tile == '*') return true;
        if (tile >= 'a' && tile <= 'z' && !(held >> (tile - 'a') & 1)) {
            held |= 1u << (tile - 'a');
            if (locked[tile - 'a'] >= 0) pending.push_back(locked[tile - 'a']);
        }
        meet(row - 1, col), meet(row + 1, col), meet(row, col - 1), meet(row, col + 1);
    }
    return false;
}
