// Draws the level on a canvas, which follows the player where the level does not fit.
"use strict";
/* exported Board, icon */

/**
 * @typedef {object} Pack
 * @property {Level[]} levels
 * @property {Record<string, DrawnTile>} tiles by character
 * @property {{opacity: number, shapes: {fill: string, path: number}[]}[]} pictures
 * @property {string[]} paths with 1,000 units to a cell
 * @property {number} player a picture
 *
 * @typedef {Tile & {picture: number, used: number}} DrawnTile Pictures go by their index; -1 is none.
 *
 * @typedef {object} View
 * @property {Omit<Grid, "tiles"> & {tiles: DrawnTile[]}} grid
 * @property {Map<number, number>} marks the picture on each end of stairs
 * @property {State | undefined} state none on a level that has no start
 */

/** @type {Pack} */
const pack = JSON.parse(document.getElementById("pack")?.textContent ?? "");
const paths = pack.paths.map(path => new Path2D(path));

/** @param {CanvasRenderingContext2D} pen @param {number} picture @param {number} x @param {number} y @param {number} side */
function drawPicture(pen, picture, x, y, side) {
  const { opacity, shapes } = pack.pictures[picture];
  pen.save();
  pen.globalAlpha *= opacity;
  pen.transform(side / 1000, 0, 0, side / 1000, x, y);
  for (const { fill, path } of shapes) {
    pen.fillStyle = fill;
    pen.fill(paths[path]);
  }
  pen.restore();
}

/** Returns a picture to set in a line of text. @param {number} picture @param {string} name */
function icon(picture, name) {
  const span = document.createElement("span");
  const shapes = pack.pictures[picture].shapes.map(({ fill, path }) => `<path fill="${fill}" d="${pack.paths[path]}"/>`);
  span.innerHTML = `<svg viewBox="0 0 1000 1000">${shapes.join("")}</svg>`; // no user's text is in it
  span.className = "icon";
  span.title = name;
  span.setAttribute("role", "img");
  return span;
}

// The sides of a cell, in CSS pixels: below the least for play, the level scrolls.
const LEAST_SIDE = 20, SCROLLING_SIDE = 32, GREATEST_SIDE = 72, MAP_SIDE = 3;

class Board {
  /** @param {HTMLCanvasElement} canvas @param {HTMLButtonElement} mapButton shown when the level scrolls */
  constructor(canvas, mapButton) {
    this.canvas = canvas;
    this.mapButton = mapButton;
    this.zoomedOut = false;
    this.player = { x: 0, y: 0 }; // in cells; it glides after the state
    this.frame = 0;
  }

  /** @param {View} view */
  show(view, glide = false) {
    const { cols } = view.grid, cell = view.state?.cell ?? 0, from = this.player, began = performance.now();
    const time = glide && !matchMedia("(prefers-reduced-motion)").matches ? 90 : 0;
    const draw = () => {
      const rest = time ? Math.max(0, 1 - (performance.now() - began) / time) : 0;
      const x = cell % cols, y = Math.floor(cell / cols);
      this.player = { x: x + (from.x - x) * rest, y: y + (from.y - y) * rest };
      this.draw(view);
      if (rest > 0) this.frame = requestAnimationFrame(draw);
    };
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(draw);
  }

  /** @param {View} view */
  draw({ grid, marks, state }) {
    const { canvas, player } = this, { cols } = grid, rows = grid.tiles.length / cols;
    const width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const fitted = Math.min(canvas.clientWidth / cols, canvas.clientHeight / rows, GREATEST_SIDE);
    const scrolls = state !== undefined && fitted < LEAST_SIDE;
    this.mapButton.hidden = !scrolls;
    this.mapButton.setAttribute("aria-pressed", String(this.zoomedOut));
    const wanted = scrolls && !this.zoomedOut ? SCROLLING_SIDE : Math.max(fitted, MAP_SIDE);
    const side = Math.max(1, Math.floor(wanted * devicePixelRatio));
    /** Where an axis begins: centred if it fits, and else about the player. @type {(room: number, cells: number, at: number) => number} */
    const origin = (room, cells, at) =>
      Math.round(cells * side <= room ? (room - cells * side) / 2 : Math.min(0, Math.max(room - cells * side, room / 2 - (at + 0.5) * side)));
    const left = origin(width, cols, player.x), top = origin(height, rows, player.y);

    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const style = getComputedStyle(canvas), gap = side >= 8 ? 1 : 0;
    const [floor, wall, line, frame] = ["--floor", "--wall", "--line", "--frame"].map(name => style.getPropertyValue(name));
    /** @type {(color: string, x: number, y: number, w: number, h: number) => void} */
    const fill = (color, x, y, w, h) => { pen.fillStyle = color; pen.fillRect(x, y, w, h); };
    fill(frame, left - 1, top - 1, cols * side + 2, rows * side + 2);
    fill(line, left, top, cols * side, rows * side);
    for (let row = Math.max(0, Math.floor(-top / side)); row < rows && top + row * side < height; row++) {
      for (let col = Math.max(0, Math.floor(-left / side)); col < cols && left + col * side < width; col++) {
        const cell = row * cols + col, x = left + col * side, y = top + row * side, tile = grid.tiles[cell];
        if (tile.rule === "wall" && tile.picture < 0) fill(wall, x, y, side, side);
        else fill(floor, x, y, side - gap, side - gap);
        const changed = state && tileAt(grid, state, cell) !== tile.rule;
        // An exit is floor until all the treasure is held.
        pen.globalAlpha = state && tile.rule === "exit" && state.treasures < grid.treasures ? 0.4 : 1;
        for (const picture of [changed ? tile.used : tile.picture, marks.get(cell) ?? -1]) {
          if (picture >= 0) drawPicture(pen, picture, x, y, side);
        }
        pen.globalAlpha = 1;
      }
    }
    if (state) {
      const size = Math.max(side * 1.15, 18 * devicePixelRatio); // large enough to find on the map
      drawPicture(pen, pack.player, left + (player.x + 0.5) * side - size / 2, top + (player.y + 0.5) * side - size / 2, size);
    }
  }
}
