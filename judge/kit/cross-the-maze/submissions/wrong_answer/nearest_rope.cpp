// Wrong: each adventurer in turn takes the nearest free rope, which can leave the last one a long walk.
#include "crowd.h"
#include "straight_walks.h"

int main() {
    const Crowd crowd = readCrowd();
    std::vector<int> ropeOf, taken(crowd.count);
    for (Cell start : crowd.starts) {
        int nearest = std::find(taken.begin(), taken.end(), 0) - taken.begin();
        for (int rope = 0; rope < crowd.count; rope++)
            if (!taken[rope] && distance(start, crowd.ropes[rope]) < distance(start, crowd.ropes[nearest])) nearest = rope;
        taken[nearest] = true;
        ropeOf.push_back(nearest);
    }
    printStraightWalks(crowd, ropeOf);
}
