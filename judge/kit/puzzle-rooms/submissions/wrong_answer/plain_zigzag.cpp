// Wrong: a plain zigzag is a valid room, but in most widths not the longest.
#include "room.h"
#include "zigzag.h"

int main() {
    for (int width : readWidths()) printRoom(pathLength(zigzag(width)), zigzag(width));
}
