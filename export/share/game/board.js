// Draws the floor that the player is on, on a canvas that follows them where it does not fit.
"use strict";
/* exported Board */

/** @typedef {{x: number, y: number}} Point */

// The sides of a cell, in CSS pixels: below the least for play, the level scrolls.
const LEAST_SIDE = 20, SCROLLING_SIDE = 32, GREATEST_SIDE = 72, MAP_SIDE = 12, SMALLEST_SIDE = 2;
// In milliseconds.
const STEP_TIME = 90, LONGEST_MOVE = 700;

class Board {
  /** @param {HTMLCanvasElement} canvas @param {Play} play */
  constructor(canvas, play) {
    this.canvas = canvas;
    this.play = play;
    this.isMap = false;
    this.zoom = 0; // the side that the player has chosen, if any
    /** The cell in the middle, if the player has looked away. @type {Point | undefined} */
    this.panned = undefined;
    this.player = { x: 0, y: 0 }; // these are as last drawn
    this.centre = this.player;
    this.side = 1;
    this.frame = 0;
  }

  /** @returns {Floor} */
  get floor() {
    const { level, grid: { cols, tiles }, state } = this.play, { x, y } = this.pointOf(state?.cell ?? NOWHERE);
    return level.floors?.find(f => x >= f.left && x < f.left + f.cols && y >= f.top && y < f.top + f.rows) ??
      { name: "", top: 0, left: 0, rows: tiles.length / cols, cols };
  }

  /** The side at which the whole floor is in view. */
  get fitted() {
    const { rows, cols } = this.floor;
    return Math.min(this.canvas.clientWidth / cols, this.canvas.clientHeight / rows, GREATEST_SIDE);
  }

  get scrolls() {
    return this.fitted < LEAST_SIDE || this.zoom > 0;
  }

  /** @param {number} cell */
  pointOf(cell) {
    const { cols } = this.play.grid;
    return { x: cell % cols, y: Math.floor(cell / cols) };
  }

  /** Returns the place after so many steps along a path. Stairs and portals jump. @param {number[]} path @param {number} steps */
  along(path, steps) {
    const done = Math.max(0, Math.min(steps, path.length - 1)), part = done % 1;
    const from = this.pointOf(path[Math.floor(done)]), to = this.pointOf(path[Math.ceil(done)]);
    return Math.hypot(to.x - from.x, to.y - from.y) > 1 ? to : { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  }

  /** @param {boolean} isMap */
  resetView(isMap) {
    Object.assign(this, { isMap, zoom: 0, panned: undefined });
  }

  /** @param {Point} by in CSS pixels @param {number} factor of the zoom */
  look(by, factor = 1) {
    this.centre = this.panned = { x: this.centre.x - by.x / this.side, y: this.centre.y - by.y / this.side };
    if (factor !== 1) this.side = this.zoom = Math.max(this.fitted, SMALLEST_SIDE, Math.min((this.zoom || this.side) * factor, 2 * GREATEST_SIDE));
  }

  /** @param {State} [before] the state from which the last move is to be shown as motion */
  show(before) {
    const { state } = this.play, began = performance.now();
    const moves = before && state && !matchMedia("(prefers-reduced-motion)").matches;
    // The player waits for a sliding crate, and sets off with its last step.
    const wait = moves ? Math.max(0, state.pushed.length - 2) : 0, steps = moves ? wait + state.walked.length : 0;
    const draw = () => {
      const done = (performance.now() - began) / Math.min(STEP_TIME, LONGEST_MOVE / steps);
      if (moves && done < steps) {
        this.player = this.along([before.cell, ...state.walked], done - wait);
        this.draw(before, state.pushed, done);
        this.frame = requestAnimationFrame(draw);
      } else {
        this.player = this.pointOf(state?.cell ?? 0);
        this.draw(state, [], 0);
      }
    };
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(draw);
  }

  /** @param {State | undefined} state @param {number} cell @param {Set<Tile>} switched */
  pictureOn(state, cell, switched) {
    const tile = this.play.grid.tiles[cell];
    return (state?.used.has(cell) ? tile.used : switched.has(tile) ? tile.switched : tile.picture) ?? 0;
  }

  /** @param {State | undefined} state @param {number[]} pushed the path of a crate, @param {number} steps of which it has made */
  draw(state, pushed, steps) {
    const { canvas, player, floor, fitted, play: { grid, marks, kinds } } = this;
    const width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const wanted = this.zoom || (fitted >= LEAST_SIDE ? fitted : this.isMap || !state ? Math.max(fitted, MAP_SIDE) : SCROLLING_SIDE);
    const side = Math.max(1, Math.floor(wanted * devicePixelRatio)), focus = this.panned ?? player;
    /** Where an axis begins: centred if it fits, and else about the focus. @type {(room: number, cells: number, at: number) => number} */
    const origin = (room, cells, at) =>
      Math.round(cells * side <= room ? (room - cells * side) / 2 : Math.min(0, Math.max(room - cells * side, room / 2 - (at + 0.5) * side)));
    const left = origin(width, floor.cols, focus.x - floor.left), top = origin(height, floor.rows, focus.y - floor.top);
    this.side = side / devicePixelRatio;
    this.centre = { x: floor.left + (width / 2 - left) / side - 0.5, y: floor.top + (height / 2 - top) / side - 0.5 };

    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const style = getComputedStyle(canvas), gap = side >= 8 ? 1 : 0;
    const [ground, wall, line, frame] = ["--floor", "--wall", "--line", "--frame"].map(name => style.getPropertyValue(name));
    /** @type {(color: string, x: number, y: number, w: number, h: number) => void} */
    const fill = (color, x, y, w, h) => { pen.fillStyle = color; pen.fillRect(x, y, w, h); };
    /** @type {(picture: number, at: Point, size: number) => void} */
    const figure = (picture, at, size) =>
      drawPicture(pen, picture, left + (at.x - floor.left + 0.5) * side - size / 2, top + (at.y - floor.top + 0.5) * side - size / 2, size);
    const switched = new Set(kinds.filter(tile => state && tile.when && !lacking(grid, state, tile.when)));
    const isReady = !state || isComplete(grid, state);
    fill(frame, left - 1, top - 1, floor.cols * side + 2, floor.rows * side + 2);
    fill(line, left, top, floor.cols * side, floor.rows * side);
    for (let row = Math.max(0, Math.floor(-top / side)); row < floor.rows && top + row * side < height; row++) {
      for (let col = Math.max(0, Math.floor(-left / side)); col < floor.cols && left + col * side < width; col++) {
        const cell = (floor.top + row) * grid.cols + floor.left + col, x = left + col * side, y = top + row * side, tile = grid.tiles[cell];
        if (tile.wall) fill(wall, x, y, side, side);
        else fill(ground, x, y, side - gap, side - gap);
        pen.globalAlpha = tile.wins && !isReady ? 0.4 : 1;
        drawPicture(pen, this.pictureOn(state, cell, switched), x, y, side);
        pen.globalAlpha = 1;
        for (const picture of marks.get(cell) ?? []) drawPicture(pen, picture, x, y, side);
        if ((state ?? grid).crates.has(cell) && cell !== pushed[0]) drawPicture(pen, tile.target ? pack.placed : pack.crate, x, y, side);
      }
    }
    if (pushed.length > 0) figure(pack.crate, this.along(pushed, steps), side);
    if (state) figure(pack.player, player, Math.max(side * 1.15, 18 * devicePixelRatio)); // large enough to find on the map
  }
}
