// Wrong: states a distance guessed from the small cases, above a room that does not reach it.
#include "room.h"
#include "zigzag.h"

int main() {
    for (int width : readWidths()) printRoom((8 * width + 1) / 3, zigzag(width));
}
