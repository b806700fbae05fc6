// Ties play and the board to the page, and tells the player what happens.
"use strict";
/* exported actions */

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
/** @param {number} n */
const figure = n => n.toLocaleString("en");
/** @param {number} n @param {string} noun */
const count = (n, noun) => `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;
/** Text goes in as text. @param {string} tag @param {(Node | string)[]} children */
function holding(tag, ...children) {
  const parent = document.createElement(tag);
  parent.append(...children);
  return parent;
}

const chooser = element("levels", HTMLSelectElement), copied = element("moves", HTMLInputElement);
/** The fewest moves in which the player has won each level. @type {(number | undefined)[]} */
const records = pack.levels.map(level => recall(`${level.id}:best`)).map(kept => /^\d+$/.test(kept) ? Number(kept) : undefined);
let index = Math.max(0, pack.levels.findIndex(level => level.id === recall(pack.id)));
let play = new Play(pack.levels[index]);
/** @type {Play[]} */
const plays = [];
plays[index] = play;
const board = new Board(element("board", HTMLCanvasElement), play);

/** @param {number} wanted */
function openLevel(wanted) {
  if (wanted >= pack.levels.length) return;
  index = wanted;
  board.play = play = plays[index] ??= new Play(pack.levels[index]);
  board.resetView(false);
  remember(pack.id, play.level.id);
  part("goal").textContent = goalOf(play.grid);
  part("text").textContent = play.level.text;
  part("key").replaceChildren(...(play.level.key ?? []).map(entry => {
    const { picture, name, help } = pack.keys[entry];
    return holding("li", icon(picture, name), holding("span", holding("b", help ? `${name}:` : name), " ", help));
  }));
  show("");
}

/** @param {Grid} grid */
function goalOf({ treasures, targets, hasExit }) {
  const first = [treasures.length > 0 && "collect all the treasure", targets.length > 0 && "push a crate onto every target"].filter(Boolean).join(" and ");
  const goal = [first, hasExit && "reach the exit"].filter(Boolean).join(", then ") || "explore";
  return `${goal[0].toUpperCase()}${goal.slice(1)}.`;
}

/** @param {Move} move */
function makeMove(move) {
  const { grid, state } = play;
  if (!state || play.solved) return;
  const blocked = play.add(move);
  board.panned = undefined;
  if (blocked) {
    const hint = blocked.obstacle === "need" ? lacking(grid, state, grid.tiles[blocked.cell].needs)?.hint : pack.hints[blocked.obstacle];
    show(`${hint || "The way is blocked."}${play.moves ? " Stuck? Try Undo." : ""}`);
    return;
  }
  if (play.solved) {
    records[index] = Math.min(records[index] ?? Infinity, play.moves.length);
    remember(`${play.level.id}:best`, String(records[index]));
  }
  play.save();
  show(newsOf(state, play.states[play.done], move), state);
}

/** @param {State} before @param {State} after @param {Move} move */
function newsOf(before, after, move) {
  const { grid } = play, left = grid.treasures.length - treasuresTaken(grid, after);
  const news = after.walked.filter(cell => !before.used.has(cell)).map(cell => grid.tiles[cell].news);
  if (after.pushed.length > 0 && after.crates.size < before.crates.size) news.unshift("The crate fills the hole.");
  if (move === "T") news.unshift("You took the stairs.");
  if (play.solved) return "";
  if (grid.tiles[after.cell].wins) news.push(left > 0 ? `Find ${count(left, "more treasure")} first.` : "Every target needs a crate first.");
  if (grid.stairs.has(after.cell) && move !== "T") news.push(`${matchMedia("(any-pointer: coarse)").matches ? "Tap Stairs" : "Press Enter"} to take the stairs.`);
  return [...new Set(news)].filter(Boolean).slice(-3).join(" ");
}

/** Shows the play after an undo, a redo or a restart. @param {string} news */
function turnBack(news = "") {
  board.panned = undefined;
  play.save();
  show(news);
}

/** A move is a step, unless it may go further or push something. */
const unit = () => play.grid.crates.size > 0 || play.kinds.some(tile => tile.slides || tile.carries) ? "move" : "step";

function verdict() {
  const { moves: { length }, level: { best, proved } } = play, skipped = records.filter(record => record === undefined).length;
  const rating = length === best && proved ? "No route is shorter!" : length < best ? "That beats the best known!" :
    length > best && best > 0 ? `It can be done in ${figure(best)}.` : "";
  const isEnd = records.length > 1 && (skipped === 0 || index + 1 === records.length);
  const ending = !isEnd ? "" : skipped > 0 ? `The pack is done, but for ${count(skipped, "level")} that you skipped.` : "The whole pack is done!";
  return [`Solved in ${count(length, unit())}.`, rating, ending].filter(Boolean).join(" ");
}

/** Returns what is held, each item with the picture of a tile that supplies it, and how far the goal is met. @param {State} state */
function heldThings(state) {
  const { grid, kinds } = play, things = [];
  /** @type {(picture: number, name: string, label: string) => HTMLElement} */
  const thing = (picture, name, label) => holding("span", icon(picture, name), label);
  for (const [item, n] of state.counts) {
    /** @type {(tile: Tile, ...verbs: string[]) => boolean | undefined} */
    const does = (tile, ...verbs) => tile.effects?.some(effect => effect.item === item && verbs.includes(effect.verb));
    const tile = kinds.find(kind => does(kind, "gives", "sets", "toggles"));
    const isCounted = kinds.some(kind => does(kind, "spends") || kind.needs?.some(need => need.item === item && need.count > 1));
    if (n === 0 || !tile || tile.mustTake && !isCounted) continue;
    const amount = !does(tile, "gives") ? ": on" : isCounted || n > 1 && !tile.lettered ? ` × ${figure(n)}` : "";
    things.push(thing(tile.switched || tile.picture, tile.name, (tile.lettered ? "" : tile.name) + amount));
  }
  const { treasures, targets } = grid;
  if (treasures.length > 0) things.push(thing(grid.tiles[treasures[0]].picture, "treasure", `${treasuresTaken(grid, state)} of ${treasures.length}`));
  if (targets.length > 0) things.push(thing(pack.placed, "crates on targets", `${targets.filter(cell => state.crates.has(cell)).length} of ${targets.length}`));
  return things;
}

/** Sets the whole page from the play. @param {string} news @param {State} [before] the last move, to show it as motion */
function show(news, before) {
  const { grid, state, moves, level, solved } = play, record = records[index];
  part("status").textContent = !state ? "This level has no start, so it cannot be played." : solved ? `${verdict()} ${news}`.trim() : news;
  document.body.classList.toggle("solved", solved);
  chooser.selectedIndex = index;
  if (record !== undefined) chooser.options[index].text = `${level.name} ✓`;
  part("steps").textContent = count(moves.length, unit());
  part("best").textContent = [
    record !== undefined && `your best ${figure(record)}`, level.best > 0 && `best ${level.proved ? "possible" : "known"} ${figure(level.best)}`,
  ].filter(Boolean).join(", ");
  part("held").replaceChildren(...state ? heldThings(state) : []);
  button("undo").disabled = play.done === 0;
  button("redo").disabled = play.done === play.log.length;
  button("restart").disabled = button("copy").disabled = !moves;
  button("next").disabled = index + 1 === pack.levels.length;
  button("T").disabled = !state || solved || !grid.stairs.has(state.cell);
  copied.hidden = true;
  showBoard(before);
}

/** @param {State} [before] */
function showBoard(before) {
  part("floor").textContent = board.floor.name;
  button("map").disabled = !board.scrolls && !board.isMap;
  button("map").setAttribute("aria-pressed", String(board.isMap));
  board.show(before);
}

/** The line stays on the page, selected, since a frame such as itch.io's may forbid the clipboard. */
async function copyMoves() {
  /** @type {(level: Level) => string} */
  const nameOf = level => level.name.trim().replace(/\s+/g, " ");
  const name = nameOf(play.level), isShared = pack.levels.filter(level => nameOf(level) === name).length > 1;
  copied.value = `${name}${isShared ? ` (level ${index + 1})` : ""}: ${play.copied}`;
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
  undo: () => { play.seek(-1); turnBack(); },
  redo: () => { play.seek(1); turnBack(); },
  restart: () => { play.restart(); turnBack(play.done > 0 ? "Undo brings your moves back." : ""); },
  next: () => openLevel(index + 1),
  map: () => { board.resetView(!board.isMap && board.scrolls); show(board.isMap ? "Drag to look around, and pinch or scroll to zoom." : ""); },
  copy: copyMoves,
};

new ResizeObserver(() => showBoard()).observe(board.canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => showBoard());
// Coming back to the page, a browser may set the list as it likes.
addEventListener("pageshow", () => setTimeout(() => { chooser.selectedIndex = index; }));
element("help", HTMLDetailsElement).open = matchMedia("(min-width: 800px) and (min-height: 500px)").matches;
chooser.append(...pack.levels.map((level, i) => new Option(records[i] === undefined ? level.name : `${level.name} ✓`)));
openLevel(index);
