// Turns a class MazeWithKeys, with int startingPoints(vector<string>), into a program.
// Either paste this file below the class, or name the class's file to the compiler:
//
//     g++ -O2 -include solution.cpp driver.cpp -o solution
#include <cstdio>
#include <string>
#include <vector>

signed main() {
    std::vector<std::string> rows;
    bool quoted = false;
    for (signed c = std::getchar(); c != EOF && c != '}'; c = std::getchar()) {
        if (c == '"') {
            quoted = !quoted;
            if (quoted) rows.emplace_back();
        } else if (quoted) {
            rows.back() += static_cast<char>(c);
        }
    }
    static MazeWithKeys solution;  // static, since a class may hold large arrays
    std::puts(std::to_string(solution.startingPoints(rows)).c_str());
}
