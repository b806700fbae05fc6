// The data that the page is made with, and its pictures.
"use strict";
/* exported drawPicture, icon */

/**
 * Pictures go by their index, and 0 is none.
 *
 * @typedef {object} Pack
 * @property {string} id
 * @property {Level[]} levels
 * @property {Record<string, Tile>} tiles by character
 * @property {{picture: number, name: string, help: string}[]} keys what levels explain
 * @property {{opacity: number, shapes: {fill: string, path: number}[]}[]} pictures
 * @property {string[]} paths with 1,000 units to a cell
 * @property {Partial<Record<Obstacle, string>>} hints
 * @property {number} player
 * @property {number} crate
 * @property {number} placed a crate on a target
 *
 * @typedef {object} Look
 * @property {string} name
 * @property {number} picture
 * @property {number} [used] the picture once it is used up
 * @property {Need[]} [when] these switch it,
 * @property {number} [switched] to this picture
 * @property {boolean} [opens] it looks used once entered, though its rule stays
 * @property {boolean} [lettered] its picture says its name
 * @property {string} [news] what the player is told on entering it
 *
 * @typedef {Rule & Look} Tile
 *
 * @typedef {{name: string, top: number, left: number, rows: number, cols: number}} Floor
 *
 * @typedef {object} Level
 * @property {string} id changes when play on the level does
 * @property {string} name
 * @property {string} text
 * @property {number} cols
 * @property {string} cells a character for each, where a number after one repeats it
 * @property {number} start -1 if it has none
 * @property {[number, number, number][]} [stairs] two ends and their picture
 * @property {[number, number, number, number][]} [portals] the start, the end and their pictures
 * @property {number[]} [crates]
 * @property {Floor[]} [floors] the smallest first
 * @property {number[]} [key]
 * @property {number} best the fewest moves known to win, or 0
 * @property {boolean} proved that no fewer can
 */

/** @type {Pack} */
const pack = JSON.parse(document.getElementById("pack")?.textContent ?? "");
const paths = pack.paths.map(path => new Path2D(path));

/** @param {CanvasRenderingContext2D} pen @param {number} picture @param {number} x @param {number} y @param {number} side */
function drawPicture(pen, picture, x, y, side) {
  if (!picture) return;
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
