// Turns a class MazeWithKeys, with int startingPoints(vector<string>), into a program.
// Either paste this file below the class, or name the class's file to the compiler:
//
//     g++ -O2 -include solution.cpp driver.cpp -o solution
//
// With GCC, that file may have a main function of its own, which is then not run. Leave out -flto.
#ifndef MAZEWRIGHT_DRIVER
#define MAZEWRIGHT_DRIVER

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

extern "C" signed mazewrightDriver() {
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
    std::exit(0);
}

#ifdef __GNUC__
// The driver runs and exits before any main, once the solution's own globals are ready.
const signed mazewrightStarted = mazewrightDriver();

// The linker still needs a main. The assembler lets a real one override a name made with .set.
#if defined(__APPLE__) || (defined(_WIN32) && !defined(_WIN64))
__asm__(".globl _main\n.set _main, _mazewrightDriver");
#else
__asm__(".globl main\n.set main, mazewrightDriver");
#endif
#else
signed main() { return mazewrightDriver(); }
#endif

#endif
