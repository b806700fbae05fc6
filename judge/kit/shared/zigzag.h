// Runs down one column and up the next but one.
Room zigzag(int width) {
    Room room(4, std::string(width, '#'));
    for (int col = 0; col < width; col++) {
        const int turn = col % 4 == 1 ? 3 : 0;
        for (int row = 0; row < 4; row++)
            if (col % 2 == 0 || row == turn) room[row][col] = '.';
    }
    return room;
}
