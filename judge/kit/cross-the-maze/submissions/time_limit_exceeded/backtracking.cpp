// Too slow: for each time in turn, tries every walk of each adventurer around those before them.
#include <set>
#include <tuple>

#include "crowd.h"

struct Search {
    const Crowd crowd = readCrowd();
    std::vector<int> ropeOf;
    std::vector<std::string> moves = std::vector<std::string>(crowd.count);
    std::set<std::tuple<int, int, int>> taken;  // second, row and column
    int time = 0;

    // Finds walks for all who have no rope yet.
    bool planRest() {
        const int who = ropeOf.size();
        if (who == crowd.count) return true;
        for (int rope = 0; rope < crowd.count; rope++) {
            if (std::count(ropeOf.begin(), ropeOf.end(), rope)) continue;
            ropeOf.push_back(rope);
            if (walk(who, crowd.starts[who], 0)) return true;
            ropeOf.pop_back();
        }
        return false;
    }

    bool walk(int who, Cell at, int second) {
        const int left = distance(at, crowd.ropes[ropeOf[who]]);
        const auto place = std::make_tuple(second, at.row, at.col);
        if (at.row < 1 || at.row > crowd.rows || at.col < 1 || at.col > crowd.cols || second + left > time) return false;
        if (!taken.insert(place).second) return false;
        if (left == 0 && planRest()) return true;
        for (char move : std::string("UDLRS")) {
            moves[who].push_back(move);
            if (walk(who, {at.row + (move == 'D') - (move == 'U'), at.col + (move == 'R') - (move == 'L')}, second + 1)) return true;
            moves[who].pop_back();
        }
        taken.erase(place);
        return false;
    }
};

int main() {
    Search search;
    while (!search.planRest()) search.time++;
    std::printf("%d\n", search.time);
    for (int i = 0; i < search.crowd.count; i++)
        printWalk(search.crowd.starts[i], search.crowd.ropes[search.ropeOf[i]], search.moves[i], search.time);
}
