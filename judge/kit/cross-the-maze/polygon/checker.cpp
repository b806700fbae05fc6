// Checker for Polygon: replays the plans of the output and of the answer, and compares their times.
#include <set>
#include <string>
#include <utility>

#include "testlib.h"

using Cell = std::pair<int, int>;

struct Crowd {
    int count, rows, cols;
    std::set<Cell> starts, ropes;
};

Cell readCell(InStream& stream) {
    const int row = stream.readInt();
    return {row, stream.readInt()};
}

// Returns the moves that an adventurer makes before leaving.
std::string readWalk(InStream& stream, int line, std::size_t time) {
    const bool absent = stream.seekEof() || (stream.curChar() >= '0' && stream.curChar() <= '9');
    const std::string moves = absent ? "" : stream.readToken(), walk = moves.substr(0, moves.find_last_not_of('P') + 1);
    if (walk.find_first_not_of("UDLRS") != std::string::npos)
        stream.quitf(_wa, "walk %d: the moves must be U, D, L, R or S, and then only P", line);
«- if .Official»
    if (moves.size() != time)
«- else»
    if (walk.size() > time || moves.size() > time + 1 || (moves == walk && walk.size() < time))
«- end»
        stream.quitf(_wa, "walk %d: %d moves do not fit a time of %d", line, int(moves.size()), int(time));
    return walk;
}

void replay(InStream& stream, Crowd crowd, int time) {
    std::set<std::pair<int, Cell>> taken;  // by second
    for (int line = 1; line <= crowd.count; line++) {
        Cell at = readCell(stream);
        const Cell rope = readCell(stream);
        if (!crowd.starts.erase(at)) stream.quitf(_wa, "walk %d: no adventurer without a plan starts there", line);
        if (!crowd.ropes.erase(rope)) stream.quitf(_wa, "walk %d: no unused rope is there", line);
        int second = 0;
        for (char move : readWalk(stream, line, time)) {
            at = {at.first + (move == 'D') - (move == 'U'), at.second + (move == 'R') - (move == 'L')};
            second++;
            if (at.first < 1 || at.first > crowd.rows || at.second < 1 || at.second > crowd.cols)
                stream.quitf(_wa, "second %d: walk %d leaves the grid", second, line);
            if (!taken.emplace(second, at).second)
                stream.quitf(_wa, "second %d: two adventurers are on row %d, column %d", second, at.first, at.second);
        }
        if (at != rope) stream.quitf(_wa, "walk %d does not end at its rope", line);
    }
}

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    Crowd crowd{inf.readInt(), inf.readInt(), inf.readInt(), {}, {}};
    for (int i = 0; i < 2 * crowd.count; i++) (i < crowd.count ? crowd.starts : crowd.ropes).insert(readCell(inf));
    const int best = ans.readInt();
    replay(ans, crowd, best);
    const int time = ouf.readInt();
    if (time < 0 || time > best) quitf(_wa, "the time is %d, where the least is %d", time, best);
    replay(ouf, crowd, time);
    if (time < best) quitf(_fail, "the contestant's %d beats the answer's %d", time, best);
    quitf(_ok, "a time of %d", time);
}
