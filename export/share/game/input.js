// Turns keys, clicks and touches into the page's actions.
"use strict";

/** @type {Record<string, string>} */
const KEYS = {
  arrowup: "U", arrowdown: "D", arrowleft: "L", arrowright: "R", w: "U", s: "D", a: "L", d: "R", enter: "T",
  z: "undo", backspace: "undo", y: "redo", r: "restart", n: "next", m: "map",
};

function leaveControl() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

// The list of levels keeps the keys only if the keyboard went to it, and then until Esc.
let listClicked = false;
chooser.addEventListener("pointerdown", () => { listClicked = true; });
chooser.addEventListener("blur", () => { listClicked = false; });
chooser.addEventListener("change", () => {
  openLevel(chooser.selectedIndex);
  if (listClicked) chooser.blur();
  else show("Press Esc to play this level.");
});
// An open list keeps the press of Esc to itself, but not its release.
document.addEventListener("keyup", event => { if (event.key === "Escape") leaveControl(); });

document.addEventListener("keydown", event => {
  // On a keyboard without Latin letters, a key goes by its place.
  const key = (/^[ -~]/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  const forBrowser = event.altKey || (event.ctrlKey || event.metaKey) && key !== "z" && key !== "y";
  const forButton = key === "enter" && button("T").disabled && event.target instanceof Element && event.target.matches("button, summary");
  if (forBrowser || forButton || event.target === chooser && !listClicked || !(key in KEYS)) return;
  event.preventDefault();
  leaveControl();
  actions[key === "z" && event.shiftKey ? "redo" : KEYS[key]]();
});

// A button that is held repeats, as a key does. Letting go of it is then no further press.
let repeater = 0, repeated = false;
for (const id of [..."UDLR", "undo", "redo"]) {
  const repeat = () => {
    repeated = true;
    actions[id]();
    if (!button(id).disabled) repeater = setTimeout(repeat, 110);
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
// A control that was clicked must not keep the focus, or it would take Enter.
document.addEventListener("click", event => {
  if (event.detail > 0 && event.target instanceof HTMLElement && event.target.matches("button, summary")) event.target.blur();
});

// One finger makes a move each time that it has gone this many CSS pixels, or pans the map. Two pan and zoom.
const SWIPE = 36;
/** @type {Map<number, Point>} */
const fingers = new Map();
let pinched = false; // since the first of them came down
// Otherwise a quick swipe ends in an unseen fling, and the browser spends the next tap on stopping it.
board.canvas.addEventListener("touchstart", event => event.preventDefault(), { passive: false });
board.canvas.addEventListener("pointerdown", event => {
  if (event.isPrimary) fingers.clear();
  pinched = fingers.set(event.pointerId, { x: event.clientX, y: event.clientY }).size > 1;
  leaveControl();
});
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) document.addEventListener(type, event => fingers.delete(event.pointerId));
board.canvas.addEventListener("pointermove", event => {
  const from = fingers.get(event.pointerId), to = { x: event.clientX, y: event.clientY };
  if (!from || event.buttons === 0) return;
  const x = to.x - from.x, y = to.y - from.y, looks = pinched || board.isMap || !play.state;
  if (!looks && Math.hypot(x, y) < SWIPE) return;
  fingers.set(event.pointerId, to);
  if (!looks) {
    makeMove(Math.abs(x) > Math.abs(y) ? x > 0 ? "R" : "L" : y > 0 ? "D" : "U");
    return;
  }
  const other = [...fingers.values()].find(finger => finger !== to);
  /** @type {(finger: Point) => number} */
  const spread = finger => other ? Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y)) : 1;
  board.look({ x: x / fingers.size, y: y / fingers.size }, spread(to) / spread(from));
  showBoard();
});
// A pinch on a touchpad comes as the wheel with Ctrl. The plain wheel is left to a page that frames the game.
board.canvas.addEventListener("wheel", event => {
  if (!board.isMap && !event.ctrlKey) return;
  event.preventDefault();
  board.look({ x: 0, y: 0 }, Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100));
  showBoard();
}, { passive: false });
