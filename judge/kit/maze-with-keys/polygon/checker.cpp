// Checker for Polygon: compares the count.
#include "testlib.h"

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    const int right = ans.readInt(), given = ouf.readInt();
    if (given != right) quitf(_wa, "the output says %d, but the maze has %d valid starts", given, right);
    quitf(_ok, "%d valid starts", right);
}
