#include <cstdio>
#include <string>
#include <vector>

using Room = std::vector<std::string>;  // four rows, whose open cells form one path

int pathLength(const Room& room) {
    int cells = 0;
    for (const std::string& row : room)
        for (char tile : row) cells += tile != '#';
    return cells - 1;
}

// Prints a distance and the room, with S and E on the two ends of its path.
void printRoom(int distance, Room room) {
    const int width = room[0].size();
    auto open = [&](int row, int col) { return row >= 0 && row < 4 && col >= 0 && col < width && room[row][col] != '#'; };
    char end = 'S';
    std::printf("%d\n", distance);
    for (int row = 0; row < 4; row++) {
        for (int col = 0; col < width; col++) {
            if (open(row, col) && open(row - 1, col) + open(row + 1, col) + open(row, col - 1) + open(row, col + 1) == 1) {
                room[row][col] = end;
                end = 'E';
            }
        }
        std::puts(room[row].c_str());
    }
}

std::vector<int> readWidths() {
    std::vector<int> widths;
    if (std::scanf("%*d") == EOF) return widths;
    for (int width; std::scanf("%d", &width) == 1;) widths.push_back(width);
    return widths;
}
