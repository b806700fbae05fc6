// Maximum flow through (cell, second) pairs that each hold one adventurer. The network is never
// built: each pair only records how its adventurer came and went. Seconds are added until all get out.
#include "crowd.h"
#include "matching.h"

const char MOVES[] = "UDLRS";
enum Step { UP, DOWN, LEFT, RIGHT, STAY, LEAVE, NONE };

class Flow {
public:
    explicit Flow(const Crowd& given)
        : crowd(given), width(given.cols + 2), area(width * (given.rows + 2)), toRope(area, 1 << 20), leaver(area, -1) {
        for (int row = 1; row <= crowd.rows; row++)
            for (int col = 1; col <= crowd.cols; col++)
                for (Cell rope : crowd.ropes) toRope[index({row, col})] = std::min(toRope[index({row, col})], distance({row, col}, rope));
        int waiting = crowd.count;
        const Matching matching(crowd);
        for (time = matching.longest; waiting > 0; time += waiting > 0) {
            came.resize(area * (time + 1), NONE), went.resize(area * (time + 1), NONE);
            for (int before = -1; waiting > 0 && waiting != before;) {
                before = waiting;
                seen.assign(2 * came.size(), false);
                for (int i = 0; i < crowd.count; i++)
                    if (went[index(crowd.starts[i])] == NONE) waiting -= augment(index(crowd.starts[i]), crowd.ropes[matching.ropeOf[i]]);
            }
        }
    }

    void print() const {
        std::printf("%d\n", time);
        for (Cell start : crowd.starts) {
            std::string moves;
            int pair = index(start);
            for (; went[pair] != LEAVE; pair += stride(went[pair])) moves += MOVES[went[pair]];
            printWalk(start, {pair % area / width, pair % width}, moves, time);
        }
    }

private:
    // A pair is numbered second * area + cell. Its entrance is node 2 * pair, and its way out is node 2 * pair + 1.
    struct Visit {
        int node, tried;
        Step step;  // the last one tried
    };
    static const int BLOCKED = -1, FREE_ROPE = -2;

    const Crowd& crowd;
    const int width, area;  // with a border that is too far from any rope to enter
    int time = 0;
    std::vector<int> toRope, leaver;  // per cell; leaver is the pair from which its rope is used
    std::vector<unsigned char> came, went, seen;

    int index(Cell cell) const { return cell.row * width + cell.col; }

    int stride(int move) const {
        const int steps[] = {-width, width, -1, 1, 0};
        return area + steps[move];
    }

    // Returns where a step leads in the residual network. NONE frees the pair; an entrance has just one way on.
    int follow(int node, Step step) const {
        const int pair = node / 2, cell = pair % area, second = pair / area;
        if (node % 2 == 0) {
            if (went[pair] == NONE) return node + 1;
            return second == 0 ? BLOCKED : 2 * (pair - stride(came[pair])) + 1;
        }
        if (step == LEAVE) {
            if (toRope[cell] > 0) return BLOCKED;
            return leaver[cell] < 0 ? FREE_ROPE : 2 * leaver[cell] + 1;
        }
        if (step == NONE) return went[pair] == NONE ? BLOCKED : node - 1;
        const int next = pair + stride(step);
        return went[pair] == step || second + 1 + toRope[next % area] > time ? BLOCKED : 2 * next;
    }

    // Orders the steps so that the search heads for a goal. Any order would be right, but this one is quick.
    Step choose(int node, int tried, Cell goal) const {
        const int cell = node / 2 % area, down = goal.row - cell / width, right = goal.col - cell % width;
        Step first = down > 0 ? DOWN : UP, second = right > 0 ? RIGHT : LEFT;
        if (std::abs(right) > std::abs(down)) std::swap(first, second);
        const Step order[] = {first, second, LEAVE, STAY, Step(second ^ 1), Step(first ^ 1), NONE};
        return down == 0 && right == 0 && leaver[cell] < 0 ? LEAVE : order[tried];
    }

    bool augment(int start, Cell goal) {
        std::vector<Visit> path{{2 * start + 1, 0, NONE}};
        seen[2 * start + 1] = true;
        while (!path.empty()) {
            Visit& last = path.back();
            if (last.tried == (last.node % 2 ? 7 : 1)) {
                path.pop_back();
                continue;
            }
            last.step = choose(last.node, last.tried++, goal);
            const int next = follow(last.node, last.step);
            if (next == FREE_ROPE) break;
            if (next == BLOCKED || seen[next]) continue;
            seen[next] = true;
            path.push_back({next, 0, NONE});
        }
        for (Visit visit : path) {
            const int pair = visit.node / 2;
            if (visit.node % 2 == 0) continue;
            went[pair] = visit.step;
            if (visit.step == LEAVE) leaver[pair % area] = pair;
            else if (visit.step != NONE) came[pair + stride(visit.step)] = visit.step;
        }
        return !path.empty();
    }
};

int main() {
    const Crowd crowd = readCrowd();
    Flow(crowd).print();
}
