// Ties the rules and the board to the page: its controls, and what it tells the player.
"use strict";

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string} notes
 * @property {number} cols
 * @property {string} cells a character for each, where a number after one repeats it
 * @property {number} start -1 if it has none
 * @property {[number, number, number][]} stairs two ends and their picture
 * @property {{picture: number, name: string, help: string}[]} key
 * @property {number} best the fewest steps known to win, or 0
 * @property {boolean} proved that no fewer can
 */

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page lacks #${id}`);
}

/** @param {string} id */
const part = id => element(id, HTMLElement);
/** @param {string} id */
const button = id => element(id, HTMLButtonElement);
/** @param {number} n @param {string} noun */
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

const board = new Board(element("board", HTMLCanvasElement), button("map"));
const chooser = element("levels", HTMLSelectElement), copied = element("moves", HTMLInputElement);

/** One level, and the moves made on it. */
class Play {
  /** @param {Level} level */
  constructor(level) {
    const cells = level.cells.replace(/(\D)(\d+)/g, (_, character, times) => character.repeat(Number(times)));
    const tiles = Array.from(cells, character => pack.tiles[character]);
    this.level = level;
    this.grid = { cols: level.cols, tiles, stairs: new Map(), treasures: tiles.filter(tile => tile.rule === "treasure").length };
    /** @type {Map<number, number>} */
    this.marks = new Map();
    for (const [a, b, picture] of level.stairs) {
      this.grid.stairs.set(a, b).set(b, a);
      this.marks.set(a, picture).set(b, picture);
    }
    this.moves = "";
    this.states = level.start < 0 ? [] : [begin(level.start)];
  }

  /** @returns {State | undefined} */
  get state() {
    return this.states[this.moves.length];
  }
}

/** @type {Play[]} */
const plays = [];
let play = new Play(pack.levels[0]);

/** @param {number} index */
function openLevel(index) {
  if (index >= pack.levels.length) return;
  play = plays[index] ??= new Play(pack.levels[index]);
  chooser.selectedIndex = index;
  part("notes").textContent = play.level.notes;
  part("key").replaceChildren(...play.level.key.map(({ picture, name, help }) => {
    const item = document.createElement("li"), title = document.createElement("b"), text = document.createElement("span");
    title.textContent = help ? `${name}:` : name;
    text.append(title, " ", help);
    item.append(icon(picture, name), text);
    return item;
  }));
  show("");
}

/** @param {Move} move */
function makeMove(move) {
  const { grid, state } = play;
  if (!state || won(grid, state)) return;
  const next = step(grid, state, move);
  if ("obstacle" in next) {
    const { letter } = grid.tiles[next.cell];
    /** @type {Partial<Record<Obstacle, string>>} */
    const reasons = {
      "no-stairs": "There are no stairs here.", "arrow": "You cannot go against the arrow.", "lock": "The lock needs a small key.",
      "door": `Door ${letter} needs key ${letter.toLowerCase()}.`, "gate-shut": "The gate is shut.",
    };
    show(reasons[next.obstacle] ?? "The way is blocked.", true);
    return;
  }
  play.moves += move;
  play.states.push(next);
  const { letter } = grid.tiles[next.cell];
  /** @type {Record<string, string>} */
  const news = {
    "key": `You took key ${letter.toLowerCase()}.`, "door": `You opened door ${letter}.`, "small-key": "You took a small key.",
    "lock": "You spent a small key on the lock.", "lever": "The gates have swapped.", "treasure": "You took a treasure.",
    "exit": won(grid, next) ? "" : `Find ${count(grid.treasures - next.treasures, "more treasure")} first.`,
  };
  const stairs = grid.stairs.has(next.cell) ? `${matchMedia("(any-pointer: coarse)").matches ? "Tap Stairs" : "Press Enter"} to take the stairs.` : "";
  show(news[tileAt(grid, state, next.cell)] ?? (move === "T" ? "You took the stairs." : stairs), move !== "T");
}

/** @param {number} kept */
function takeBack(kept) {
  play.moves = play.moves.slice(0, Math.max(0, kept));
  play.states.splice(play.moves.length + 1);
  show("");
}

function verdict() {
  const { moves, level: { best, proved } } = play, solved = `Solved in ${count(moves.length, "step")}.`;
  if (moves.length === best && proved) return `${solved} No route is shorter!`;
  if (moves.length < best) return `${solved} That beats the best known!`;
  return moves.length > best && best > 0 ? `${solved} It can be done in ${best.toLocaleString("en")}.` : solved;
}

/** @param {State} state */
function heldThings(state) {
  /** @type {(character: string, name: string) => HTMLElement} */
  const thing = (character, name) => icon(pack.tiles[character].picture, name);
  /** @type {(HTMLElement | string)[]} */
  const things = Array.from(state.keys.toLowerCase(), letter => thing(letter, `key ${letter}`));
  if (state.smallKeys > 0) things.push(thing("!", "small keys"), `× ${state.smallKeys}`);
  if (play.grid.treasures > 0) things.push(thing("?", "treasure"), `${state.treasures} of ${play.grid.treasures}`);
  return things;
}

/** Sets the whole page from the play. @param {string} news */
function show(news, glide = false) {
  const { grid, state, moves, level } = play, solved = state !== undefined && won(grid, state);
  const quiet = moves ? "" : grid.treasures > 0 ? "Collect all the treasure, then reach the exit." : "Reach the exit.";
  part("status").textContent = !state ? "This level has no start, so it cannot be played." : solved ? `${verdict()} ${news}`.trim() : news || quiet;
  document.body.classList.toggle("solved", solved);
  if (solved) chooser.selectedOptions[0].text = `${level.name} ✓`;
  part("steps").textContent = count(moves.length, "step");
  part("best").textContent = level.best > 0 ? `best ${level.proved ? "possible" : "known"} ${level.best.toLocaleString("en")}` : "";
  part("held").replaceChildren(...state ? heldThings(state) : []);
  button("undo").disabled = button("restart").disabled = button("copy").disabled = !moves;
  button("next").disabled = chooser.selectedIndex + 1 === pack.levels.length;
  button("T").disabled = !state || !grid.stairs.has(state.cell);
  copied.hidden = true;
  board.show(play, glide);
}

/** The line stays on the page, selected, since a frame such as itch.io's may forbid the clipboard. */
async function copyMoves() {
  copied.value = `${play.level.name.replace(/[\r\n]+/g, " ")}: ${play.moves}`;
  try {
    await navigator.clipboard.writeText(copied.value);
    show("Your moves are copied.");
  } catch {
    show("Copy your moves from the line below.");
  }
  copied.hidden = false;
  copied.select();
}

/** What each button does, by its id. @type {Record<string, () => void>} */
const actions = {
  U: () => makeMove("U"), D: () => makeMove("D"), L: () => makeMove("L"), R: () => makeMove("R"), T: () => makeMove("T"),
  undo: () => takeBack(play.moves.length - 1),
  restart: () => takeBack(0),
  next: () => openLevel(chooser.selectedIndex + 1),
  map: () => { board.zoomedOut = !board.zoomedOut; board.show(play); },
  copy: copyMoves,
};

/** @type {Record<string, string>} */
const KEYS = {
  arrowup: "U", arrowdown: "D", arrowleft: "L", arrowright: "R", w: "U", s: "D", a: "L", d: "R", enter: "T",
  z: "undo", backspace: "undo", r: "restart", n: "next", m: "map",
};

document.addEventListener("keydown", event => {
  // On a keyboard without Latin letters, a key goes by its place.
  const key = (/^[ -~]/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  const forBrowser = event.altKey || (event.ctrlKey || event.metaKey) && key !== "z";
  const forControl = event.target === chooser || key === "enter" && event.target instanceof Element && event.target.matches("button, summary");
  if (forBrowser || forControl || !(key in KEYS)) return;
  event.preventDefault();
  actions[KEYS[key]]();
});

// An arrow button that is held repeats, as a key does. Letting go of it is then no further step.
let repeater = 0, repeated = false;
for (const id of "UDLR") {
  const repeat = () => {
    repeated = true;
    actions[id]();
    repeater = setTimeout(repeat, 110);
  };
  button(id).addEventListener("pointerdown", () => {
    clearTimeout(repeater);
    repeater = setTimeout(repeat, 400);
  });
  button(id).addEventListener("contextmenu", event => event.preventDefault());
}
document.addEventListener("pointerdown", () => { repeated = false; });
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => clearTimeout(repeater));
for (const [id, action] of Object.entries(actions)) {
  button(id).addEventListener("click", event => { if (!repeated || event.detail === 0) action(); });
}
// A control that was clicked must not keep the focus, or it would take Enter and the arrows.
document.addEventListener("click", event => {
  if (event.detail > 0 && event.target instanceof HTMLElement && event.target.matches("button, summary")) event.target.blur();
});
chooser.addEventListener("change", () => {
  openLevel(chooser.selectedIndex);
  chooser.blur();
});

// A drag on the board makes a step each time that it has gone this many CSS pixels.
const SWIPE = 36;
let dragged = { x: 0, y: 0 };
// Otherwise a quick swipe ends in an unseen fling, and the browser spends the next tap on stopping it.
board.canvas.addEventListener("touchstart", event => event.preventDefault(), { passive: false });
board.canvas.addEventListener("pointerdown", event => { dragged = { x: event.clientX, y: event.clientY }; });
board.canvas.addEventListener("pointermove", event => {
  const x = event.clientX - dragged.x, y = event.clientY - dragged.y;
  if (event.buttons === 0 || Math.hypot(x, y) < SWIPE) return;
  dragged = { x: event.clientX, y: event.clientY };
  makeMove(Math.abs(x) > Math.abs(y) ? x > 0 ? "R" : "L" : y > 0 ? "D" : "U");
});

new ResizeObserver(() => board.show(play)).observe(board.canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => board.show(play));
element("help", HTMLDetailsElement).open = matchMedia("(min-width: 800px) and (min-height: 500px)").matches;
chooser.append(...pack.levels.map(level => new Option(level.name)));
openLevel(0);
