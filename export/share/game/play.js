// One level, the moves made on it, and what the browser keeps of them between visits.
"use strict";
/* exported Play */

/** Storage may be forbidden or full, and play then goes on without it. @param {string} key */
function recall(key) {
  try {
    return localStorage.getItem(`mazewright:${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
function remember(key, value) {
  try {
    localStorage.setItem(`mazewright:${key}`, value);
  } catch { /* as in recall */ }
}

// A restart goes into the log like a move, so Undo and Redo serve for both.
const RESTART = "0", KEPT_RESTARTS = 5;

class Play {
  /** @param {Level} level */
  constructor(level) {
    const cells = level.cells.replace(/(\D)(\d+)/gu, (_, character, times) => character.repeat(Number(times)));
    const tiles = Array.from(cells, character => pack.tiles[character]);
    this.level = level;
    this.kinds = [...new Set(tiles)];
    /** @type {Grid} */
    this.grid = {
      cols: level.cols, tiles, stairs: new Map(), portals: new Map(), crates: new Set(level.crates), treasures: [], targets: [],
      hasExit: this.kinds.some(tile => tile.wins),
    };
    tiles.forEach((tile, cell) => {
      if (tile.mustTake) this.grid.treasures.push(cell);
      if (tile.target) this.grid.targets.push(cell);
    });
    /** The pictures of stairs and portals, by cell. @type {Map<number, number[]>} */
    this.marks = new Map();
    /** @type {(cell: number, picture: number) => void} */
    const mark = (cell, picture) => { this.marks.set(cell, [...this.marks.get(cell) ?? [], picture]); };
    for (const [a, b, picture] of level.stairs ?? []) {
      this.grid.stairs.set(a, b).set(b, a);
      mark(a, picture);
      mark(b, picture);
    }
    for (const [start, end, startPicture, endPicture] of level.portals ?? []) {
      this.grid.portals.set(start, end);
      mark(end, endPicture);
      mark(start, startPicture);
    }
    this.log = "";
    this.done = 0; // of the log; Redo has the rest
    this.states = level.start < 0 ? [] : [begin(this.grid, level.start)];
    const [, done, log] = /^(\d+) ([UDLRT0]*)$/.exec(recall(level.id)) ?? ["", "0", ""];
    for (const entry of log) if (this.add(entry)) break;
    this.done = Math.min(Number(done), this.log.length);
  }

  /** @returns {State | undefined} none on a level that has no start */
  get state() {
    return this.states[this.done];
  }

  get solved() {
    return this.state !== undefined && won(this.grid, this.state);
  }

  /** The moves since the last restart. */
  get moves() {
    const past = this.log.slice(0, this.done);
    return past.slice(past.lastIndexOf(RESTART) + 1);
  }

  /** The moves as they are copied. Among crates that is Sokoban's LURD, in which only pushes are capitals. */
  get copied() {
    const { moves } = this, first = this.done - moves.length + 1;
    return Array.from(moves, (move, i) => this.grid.crates.size > 0 && this.states[first + i].pushed.length === 0 ? move.toLowerCase() : move).join("");
  }

  /** Makes a move or a restart, or returns what is in the way. @param {string} entry */
  add(entry) {
    if (!this.state || this.solved && entry !== RESTART) return;
    const next = entry === RESTART ? this.states[0] : step(this.grid, this.state, /** @type {Move} */ (entry));
    if ("obstacle" in next) return next;
    this.log = this.log.slice(0, this.done) + entry;
    this.states.splice(++this.done, Infinity, next);
  }

  restart() {
    if (!this.moves) return;
    this.add(RESTART);
    const kept = this.log.split(RESTART).slice(-KEPT_RESTARTS - 1).join(RESTART);
    this.states.splice(0, this.log.length - kept.length);
    this.log = kept;
    this.done = kept.length;
  }

  /** @param {number} by less than 0 to undo */
  seek(by) {
    this.done = Math.max(0, Math.min(this.done + by, this.log.length));
  }

  save() {
    remember(this.level.id, `${this.done} ${this.log}`);
  }
}
