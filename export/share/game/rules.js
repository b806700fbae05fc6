// Interprets the rules of tiles, as the Go package play does. A test holds the two together state by state.
"use strict";
/* exported begin, step, won */

/**
 * @typedef {"U" | "D" | "L" | "R" | "T"} Move
 * @typedef {"no-stairs" | "edge" | "arrow" | "wall" | "need" | "hole" | "crate" | "endless"} Obstacle
 * @typedef {{item: string, count: number, hint?: string}} Need A count of 0 needs none.
 *
 * @typedef {object} Rule The clauses of a tile.
 * @property {Need[]} [needs]
 * @property {{verb: "spends" | "gives" | "sets" | "clears" | "toggles", item: string, count: number}[]} [effects]
 * @property {string} [noEnter] the letters of the moves that may not go onto it
 * @property {string} [noLeave]
 * @property {Move} [carries]
 * @property {string} [presses]
 * @property {boolean} [resets]
 * @property {boolean} [once]
 * @property {boolean} [wins]
 * @property {boolean} [slides]
 * @property {boolean} [target]
 * @property {boolean} [hole]
 * @property {boolean} [wall]
 * @property {boolean} [mustTake]
 *
 * @typedef {object} Grid A cell is numbered row * cols + col.
 * @property {number} cols
 * @property {Tile[]} tiles
 * @property {Map<number, number>} stairs from each end to the other
 * @property {Map<number, number>} portals from each start to its end
 * @property {ReadonlySet<number>} crates as they are drawn
 * @property {number[]} treasures
 * @property {number[]} targets
 * @property {boolean} hasExit
 *
 * @typedef {object} State
 * @property {number} cell
 * @property {ReadonlyMap<string, number>} counts by item, without plates
 * @property {ReadonlySet<number>} used the cells that were used up, opened or filled
 * @property {ReadonlySet<number>} crates
 * @property {number[]} walked each cell that the last move entered
 * @property {number[]} pushed where its crate stood, and each cell that it came to
 */

const NOWHERE = -1;

/** @param {Grid} grid @param {number} start @returns {State} */
function begin(grid, start) {
  return { cell: start, counts: new Map(), used: new Set(), crates: grid.crates, walked: [], pushed: [] };
}

/** @param {Grid} grid @param {State} state */
function treasuresTaken(grid, state) {
  return grid.treasures.filter(cell => state.used.has(cell)).length;
}

/** Reports whether the treasure and the targets allow a win. @param {Grid} grid @param {State} state */
function isComplete(grid, state) {
  return grid.targets.every(cell => state.crates.has(cell)) && treasuresTaken(grid, state) === grid.treasures.length;
}

/** @param {Grid} grid @param {State} state */
function won(grid, state) {
  return (grid.tiles[state.cell].wins ?? (!grid.hasExit && grid.targets.length > 0)) && isComplete(grid, state);
}

/** Returns the clauses up to "once", unless they have lapsed. @param {Grid} grid @param {State} state @param {number} cell @returns {Rule} */
function lapsing(grid, state, cell) {
  const tile = grid.tiles[cell];
  return (tile.once || tile.hole) && state.used.has(cell) ? {} : tile;
}

/** @param {Grid} grid @param {State} state @param {string} item */
function held(grid, state, item) {
  return state.counts.get(item) ?? [...state.crates, state.cell].filter(cell => grid.tiles[cell].presses === item).length;
}

/** Returns the first need that is not met. @param {Grid} grid @param {State} state @param {Need[]} needs */
function lacking(grid, state, needs = []) {
  return needs.find(({ item, count }) => count === 0 ? held(grid, state, item) > 0 : held(grid, state, item) < count);
}

/** @param {Grid} grid @param {number} cell @param {Move} move */
function neighbour({ cols, tiles, stairs }, cell, move) {
  if (move === "T") return stairs.get(cell) ?? NOWHERE;
  const next = cell + { U: -cols, D: cols, L: -1, R: 1 }[move];
  const wraps = move === "L" && cell % cols === 0 || move === "R" && next % cols === 0;
  return wraps || next < 0 || next >= tiles.length ? NOWHERE : next;
}

/**
 * Says what keeps the player off a cell. Without a move, directions do not count.
 * @param {Grid} grid @param {State} state @param {number} from @param {number} to @param {Move} [move]
 * @returns {Obstacle | undefined}
 */
function obstacleAt(grid, state, from, to, move) {
  if (to === NOWHERE) return move === "T" ? "no-stairs" : "edge";
  const rule = lapsing(grid, state, to);
  if (move && (rule.noEnter?.includes(move) || lapsing(grid, state, from).noLeave?.includes(move))) return "arrow";
  if (rule.wall) return "wall";
  if (lacking(grid, state, rule.needs)) return "need";
  if (rule.hole) return "hole";
  return state.crates.has(to) ? "crate" : undefined;
}

/** @param {Rule} rule @param {Move} move */
const forced = (rule, move) => rule.slides ? move : rule.carries;

/**
 * Returns the state after a move, or what is in the way and where. Play must not have been won.
 * @param {Grid} grid @param {State} before @param {Move} first
 * @returns {State | {obstacle: Obstacle, cell: number}}
 */
function step(grid, before, first) {
  /** @type {State} */
  const state = { ...before, walked: [], pushed: [] };
  let cell = neighbour(grid, state.cell, first), obstacle = obstacleAt(grid, state, state.cell, cell, first);
  if (obstacle === "crate" && first !== "T") obstacle = push(grid, state, cell, first);
  if (obstacle) return { obstacle, cell };
  const seen = new Set();
  for (let move = first; ;) {
    enter(grid, state, cell);
    if (move === "T") return state;
    const end = grid.portals.get(cell), onward = forced(grid.tiles[cell], move);
    if (end !== undefined && !obstacleAt(grid, state, cell, end)) enter(grid, state, end);
    if (end !== undefined || !onward) return state;
    move = onward;
    cell = neighbour(grid, state.cell, move);
    if (obstacleAt(grid, state, state.cell, cell, move)) return state;
    const moment = [cell, move, state.used.size, state.crates === grid.crates, ...state.counts.values()].join();
    if (seen.has(moment)) return { obstacle: "endless", cell };
    seen.add(moment);
  }
}

/**
 * Moves a crate to where it comes to rest, while the player waits.
 * @param {Grid} grid @param {State} state @param {number} from @param {Move} first @returns {Obstacle | undefined}
 */
function push(grid, state, from, first) {
  const crates = state.crates = new Set(state.crates), seen = new Set();
  let at = from;
  state.pushed.push(from);
  for (let move = /** @type {Move | undefined} */ (first); move; move = forced(grid.tiles[at], move)) {
    if (seen.has(at + move)) return "endless";
    seen.add(at + move);
    const to = neighbour(grid, at, move), obstacle = obstacleAt(grid, state, at, to, move);
    if (obstacle && obstacle !== "hole" || to === state.cell || crates.has(to)) break;
    const { once, resets, effects, hole } = lapsing(grid, state, to);
    if (once || resets || effects) break;
    crates.delete(at);
    state.pushed.push(at = to);
    if (hole) state.used = new Set(state.used).add(to);
    else crates.add(to);
  }
  return at === from ? "crate" : undefined;
}

/** Changes state, but none of the sets that it shares with earlier ones. @param {Grid} grid @param {State} state @param {number} cell */
function enter(grid, state, cell) {
  const { effects = [], resets, once } = lapsing(grid, state, cell);
  state.walked.push(state.cell = cell);
  for (const { verb, item, count } of effects) {
    const n = state.counts.get(item) ?? 0;
    state.counts = new Map(state.counts).set(item, { spends: Math.max(0, n - count), gives: n + count, sets: 1, clears: 0, toggles: n ? 0 : 1 }[verb]);
  }
  if (resets) {
    state.crates = grid.crates;
    state.used = new Set([...state.used].filter(used => !grid.tiles[used].hole));
  }
  if ((once || grid.tiles[cell].opens) && !state.used.has(cell)) state.used = new Set(state.used).add(cell);
}
