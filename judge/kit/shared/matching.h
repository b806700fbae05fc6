// Gives each adventurer a rope so that the longest distance is least. No plan is faster than that.
struct Matching {
    const Crowd& crowd;
    std::vector<int> ropeOf, owner, tried;
    int longest = 0;

    explicit Matching(const Crowd& given) : crowd(given), ropeOf(given.count), owner(given.count, -1) {
        for (int adventurer = 0; adventurer < crowd.count;) {
            tried.assign(crowd.count, false);
            if (assign(adventurer)) adventurer++;
            else longest++;
        }
    }

    bool assign(int adventurer) {
        for (int rope = 0; rope < crowd.count; rope++) {
            if (tried[rope] || distance(crowd.starts[adventurer], crowd.ropes[rope]) > longest) continue;
            tried[rope] = true;
            if (owner[rope] < 0 || assign(owner[rope])) {
                owner[rope] = adventurer, ropeOf[adventurer] = rope;
                return true;
            }
        }
        return false;
    }
};
