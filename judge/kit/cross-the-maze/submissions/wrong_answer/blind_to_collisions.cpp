// Wrong: finds the matching whose longest walk is least, but lets the walks collide.
#include "crowd.h"
#include "matching.h"
#include "straight_walks.h"

int main() {
    const Crowd crowd = readCrowd();
    printStraightWalks(crowd, Matching(crowd).ropeOf);
}
