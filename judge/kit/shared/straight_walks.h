// Sends each adventurer to their rope by a shortest path, whoever else is in the way.
void printStraightWalks(const Crowd& crowd, const std::vector<int>& ropeOf) {
    int time = 0;
    for (int i = 0; i < crowd.count; i++) time = std::max(time, distance(crowd.starts[i], crowd.ropes[ropeOf[i]]));
    std::printf("%d\n", time);
    for (int i = 0; i < crowd.count; i++) {
        const Cell start = crowd.starts[i], rope = crowd.ropes[ropeOf[i]];
        const int down = rope.row - start.row, right = rope.col - start.col;
        printWalk(start, rope, std::string(std::abs(down), down > 0 ? 'D' : 'U') + std::string(std::abs(right), right > 0 ? 'R' : 'L'), time);
    }
}
