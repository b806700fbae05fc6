// Validator for Polygon.«if .Groups» Name the groups of tests by their numbers.«end»
#include "testlib.h"

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int widest = «MaxRoomWidth»;
«- range .Groups»
    if (validator.group() == "«.Number»") widest = «.Widest»;
«- end»
    const int rooms = inf.readInt(1, «MaxRooms», "N");
    inf.readEoln();
    for (int room = 0; room < rooms; room++) {
        inf.readInt(1, widest, "C");
        inf.readEoln();
    }
    inf.readEof();
}
