// The rules of play: a second copy of the Go package play, to which a test holds it state by state.
"use strict";
/* exported begin, step, tileAt, won */

/**
 * @typedef {"U" | "D" | "L" | "R" | "T"} Move
 * @typedef {"no-stairs" | "edge" | "arrow" | "wall" | "door" | "lock" | "gate-shut"} Obstacle
 *
 * @typedef {object} Tile
 * @property {string} rule the legend name of the kind that it plays as
 * @property {string} letter the capital of a door or a key
 * @property {string} forbids the move that its arrow forbids
 * @property {boolean} once it is floor after the first entry
 *
 * @typedef {object} Grid A cell is numbered row * cols + col.
 * @property {number} cols
 * @property {Tile[]} tiles
 * @property {Map<number, number>} stairs from each end to the other
 * @property {number} treasures
 *
 * @typedef {object} State
 * @property {number} cell
 * @property {string} keys the capitals of the keys held, in order
 * @property {number} smallKeys
 * @property {number} treasures
 * @property {boolean} swapped
 * @property {ReadonlySet<number>} used the cells whose things were taken or opened
 */

/** @type {Record<string, string>} */
const SWAPPED = { "gate-shut": "gate-open", "gate-open": "gate-shut" };

/** Returns the rule that a cell now follows. @param {Grid} grid @param {State} state @param {number} cell */
function tileAt(grid, state, cell) {
  const { rule } = grid.tiles[cell];
  if (state.used.has(cell)) return "floor";
  return state.swapped ? SWAPPED[rule] ?? rule : rule;
}

/** @param {Grid} grid @param {State} state */
function won(grid, state) {
  return grid.tiles[state.cell].rule === "exit" && state.treasures === grid.treasures;
}

/** @param {number} start @returns {State} */
function begin(start) {
  return { cell: start, keys: "", smallKeys: 0, treasures: 0, swapped: false, used: new Set() };
}

/**
 * Returns the state after a move, or what is in the way and where. Play must not have been won.
 * @param {Grid} grid @param {State} state @param {Move} move
 * @returns {State | {obstacle: Obstacle, cell: number}}
 */
function step(grid, state, move) {
  const { cols, tiles } = grid, from = state.cell;
  if (move === "T") {
    const end = grid.stairs.get(from);
    return end === undefined ? { obstacle: "no-stairs", cell: from } : enter(grid, state, end);
  }
  const cell = from + { U: -cols, D: cols, L: -1, R: 1 }[move];
  const wraps = move === "L" && from % cols === 0 || move === "R" && cell % cols === 0;
  if (wraps || cell < 0 || cell >= tiles.length) return { obstacle: "edge", cell: from };
  if (tiles[from].forbids === move || tiles[cell].forbids === move) return { obstacle: "arrow", cell };
  return enter(grid, state, cell);
}

/** @param {Grid} grid @param {State} state @param {number} cell @returns {ReturnType<typeof step>} */
function enter(grid, state, cell) {
  const rule = tileAt(grid, state, cell), { letter, once } = grid.tiles[cell];
  const next = { ...state, cell };
  if (rule === "wall" || rule === "gate-shut" || rule === "door" && !state.keys.includes(letter) || rule === "lock" && state.smallKeys === 0) {
    return { obstacle: rule, cell };
  }
  if (rule === "key") next.keys = [...new Set(state.keys + letter)].sort().join("");
  if (rule === "small-key") next.smallKeys++;
  if (rule === "lock") next.smallKeys--;
  if (rule === "treasure") next.treasures++;
  if (rule === "lever") next.swapped = !state.swapped;
  if (once && rule !== "floor") next.used = new Set(state.used).add(cell);
  return next;
}
