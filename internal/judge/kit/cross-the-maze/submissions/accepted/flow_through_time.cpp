// Maximum flow through (cell, second) pairs that each hold one adventurer. The network is never
// built: each pair only records how its adventurer came and went. Seconds are added until all get out.
#include "crowd.h"
#include "matching.h"

const char MOVES[] = "UDLRS";
const int LEAVES = 5, NONE = 6;  // after the five moves

class Flow {
public:
    explicit Flow(const Crowd& given)
        : crowd(given), width(given.cols + 2), area(width * (given.rows + 2)), toRope(area, 1 << 20), leaver(area, -1) {
        for (int row = 1; row <= crowd.rows; row++)
            for (int col = 1; col <= crowd.cols; col++)
                for (Cell rope : crowd.ropes) toRope[index({row, col})] = std::min(toRope[index({row, col})], distance({row, col}, rope));
        int waiting = crowd.count;
        for (time = Matching(crowd).longest; waiting > 0; time += waiting > 0) {
            came.resize(area * (time + 1), NONE), went.resize(area * (time + 1), NONE);
            for (int before = -1; waiting > 0 && waiting != before;) {
                before = waiting;
                seen.assign(2 * came.size(), false);
                for (Cell start : crowd.starts) waiting -= went[index(start)] == NONE && augment(index(start));
            }
        }
    }

    void print() const {
        std::printf("%d\n", time);
        for (Cell start : crowd.starts) {
            std::string moves;
            int pair = index(start);
            for (; went[pair] != LEAVES; pair += stride(went[pair])) moves += MOVES[went[pair]];
            printWalk(start, {pair % area / width, pair % width}, moves, time);
        }
    }

private:
    // A pair is numbered second * area + cell. Its entrance is node 2 * pair, and its way out is node 2 * pair + 1.
    struct Visit {
        int node, edge;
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

    // Returns where an edge of the residual network leads.
    int follow(int node, int edge) const {
        const int pair = node / 2, cell = pair % area, second = pair / area;
        if (node % 2 == 0) {
            if (edge > 0) return BLOCKED;
            if (went[pair] == NONE) return node + 1;
            return second == 0 ? BLOCKED : 2 * (pair - stride(came[pair])) + 1;
        }
        if (edge == 0) {
            if (toRope[cell] > 0) return BLOCKED;
            return leaver[cell] < 0 ? FREE_ROPE : 2 * leaver[cell] + 1;
        }
        if (edge == 6) return went[pair] == NONE ? BLOCKED : node - 1;
        const int move = edge - 1, next = pair + stride(move);
        return went[pair] == move || second + 1 + toRope[next % area] > time ? BLOCKED : 2 * next;
    }

    bool augment(int start) {
        std::vector<Visit> path{{2 * start + 1, -1}};
        seen[2 * start + 1] = true;
        while (!path.empty()) {
            if (++path.back().edge > (path.back().node % 2 ? 6 : 0)) {
                path.pop_back();
                continue;
            }
            const int next = follow(path.back().node, path.back().edge);
            if (next == FREE_ROPE) break;
            if (next == BLOCKED || seen[next]) continue;
            seen[next] = true;
            path.push_back({next, -1});
        }
        for (Visit visit : path) {
            const int pair = visit.node / 2, move = visit.edge - 1;
            if (visit.node % 2 == 0) continue;
            if (visit.edge == 0) went[pair] = LEAVES, leaver[pair % area] = pair;
            else if (visit.edge == 6) went[pair] = NONE;
            else went[pair] = move, came[pair + stride(move)] = move;
        }
        return !path.empty();
    }
};

int main() {
    const Crowd crowd = readCrowd();
    Flow(crowd).print();
}
