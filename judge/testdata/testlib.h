// Stands in for testlib, with just the calls that the Polygon programs make, so that they can be
// checked and run where it is not installed. Status 0 accepts, 1 and 2 reject, and 3 is a failure.
#include <cstdio>
#include <cstdlib>
#include <string>

enum TResult { _ok, _wa, _pe, _fail };

[[noreturn]] __attribute__((format(printf, 2, 3))) inline void quitf(TResult result, const char*, ...);
#define ensuref(holds, ...) ((holds) ? (void)0 : quitf(_fail, __VA_ARGS__))

struct InStream {
    std::string text;
    std::size_t at = 0;
    bool strict = false, isOutput = false;

    void load(std::FILE* file) {
        for (int c; (c = std::fgetc(file)) != EOF;) text += char(c);
    }
    [[noreturn]] __attribute__((format(printf, 3, 4))) void quitf(TResult result, const char*, ...) const { std::exit(isOutput ? result : _fail); }
    char curChar() const { return at < text.size() ? text[at] : char(EOF); }
    char readChar() { return text.at(at++); }
    void readChar(char wanted) {
        if (curChar() != wanted) quitf(_pe, "unexpected character");
        at++;
    }
    void readSpace() { readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() const {
        if (at < text.size()) quitf(_pe, "expected the end");
    }
    bool atBlank() const { return std::string(" \t\r\n").find(curChar()) != std::string::npos; }
    bool seekEof() {
        while (atBlank()) at++;
        return at == text.size();
    }
    std::string readToken() {
        if (!strict) seekEof();
        std::string token;
        while (at < text.size() && !atBlank()) token += readChar();
        if (token.empty()) quitf(_pe, "expected a token");
        return token;
    }
    int readInt(int least = -(1 << 30), int most = 1 << 30, const char* = "") {
        const std::string token = readToken();
        const int value = std::atoi(token.c_str());
        if (std::to_string(value) != token || value < least || value > most) quitf(_pe, "expected a number");
        return value;
    }
};

static InStream inf, ouf, ans;

static const struct {
    std::string group() const { return ""; }
} validator __attribute__((unused)){};

inline void quitf(TResult result, const char*, ...) { std::exit(result == _ok && !ouf.seekEof() ? _pe : result); }

inline void registerValidation(int, char*[]) {
    inf.strict = true;
    inf.load(stdin);
}

inline void registerTestlibCmd(int, char* argv[]) {
    ouf.isOutput = true;
    for (InStream* stream : {&inf, &ouf, &ans}) stream->load(std::fopen(*++argv, "rb"));
}
