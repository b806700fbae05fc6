// Mazewright's extension for Tiled. On each save it checks the maps, and lists the findings in the Issues view.
// "mazewright init --tiled" replaces this file. Yours to change is settings.json, beside it.

/**
 * @typedef {object} Settings Its paths start at this folder.
 * @property {string[]} programs the first that starts is used
 * @property {string} maps a folder of maps, or a .world
 * @property {string} legend
 * @property {"auto" | "world" | "maps"} check all maps as one, or each open map; "auto" is "world" if the legend has warps
 * @property {string[]} flags more for the command, such as ["--start", "town:12,8"]
 *
 * @typedef {{file: string, cells: [number, number][], origin?: [number, number]}} Place Its cells are [row, column], from 1.
 * @typedef {Place & {severity: string, message: string, elsewhere?: Place[]}} Problem
 */

// All extensions share one global scope.
(function () {
  "use strict";

  const folder = FileInfo.path(__filename);
  /** @type {string[]} */
  let listed = [];

  /** @param {string} path */
  function resolve(path) {
    return FileInfo.cleanPath(FileInfo.isAbsolutePath(path) ? path : FileInfo.joinPaths(folder, path));
  }

  /** @param {string} path */
  function read(path) {
    const file = new TextFile(resolve(path), TextFile.ReadOnly);
    const text = file.readAll();
    file.close();
    return text;
  }

  /** @param {Settings} settings */
  function isWorld(settings) {
    if (settings.check !== "auto") {
      return settings.check === "world";
    }
    const warp = /^(?!\s*\/\/).*:\s*"portal to [^"]* at /im;
    return File.exists(resolve(settings.legend)) && warp.test(read(settings.legend));
  }

  /** @returns {Problem[]} */
  function findProblems() {
    /** @type {Settings} */
    const settings = JSON.parse(read("settings.json"));
    const maps = resolve(settings.maps);
    const open = tiled.openAssets.filter((asset) => asset.isTileMap && asset.fileName.startsWith(maps + "/"));
    const files = isWorld(settings) ? ["--world", maps] : open.map((asset) => asset.fileName);
    if (files.length === 0) {
      return [];
    }
    // Tiled waits for the command, so its searches are kept short.
    const args = ["check", "--json", "--quiet", "--time", "2s"].concat(settings.flags, files);
    for (const program of settings.programs) {
      const process = new Process();
      process.codec = "UTF-8";
      const status = process.exec(program.includes("/") ? resolve(program) : program, args, false);
      const output = process.readStdOut();
      const errors = process.readStdErr();
      process.close();
      if (output !== "") {
        return JSON.parse(output).problems;
      }
      if (status !== -1) {
        throw new Error(errors.trim());
      }
    }
    throw new Error(`none of the programs in ${resolve("settings.json")} can be started`);
  }

  /**
   * Returns the cells as Tiled counts them.
   * @param {Place} place
   */
  function pointsOf(place) {
    const [x, y] = place.origin || [0, 0];
    return place.cells.map(([row, column]) => ({ x: x + column - 1, y: y + row - 1 }));
  }

  /**
   * Selects a problem's cells: in the map that is showing if it has some, and otherwise in the first.
   * @param {Problem} problem
   */
  function select(problem) {
    const showing = tiled.activeAsset && tiled.activeAsset.fileName;
    const place = (problem.elsewhere || []).find((other) => other.file === showing) || problem;
    const points = pointsOf(place);
    const map = points.length > 0 ? tiled.open(place.file) : null;
    if (!map || !map.isTileMap) {
      return;
    }
    const boxes = points.map((point) => Qt.rect(point.x, point.y, 1, 1));
    map.macro("Select the cells of a finding", () => {
      map.selectedArea.set(boxes[0]);
      boxes.slice(1).forEach((box) => map.selectedArea.add(box));
    });
    tiled.mapEditor.currentMapView.centerOn((points[0].x + 0.5) * map.tileWidth, (points[0].y + 0.5) * map.tileHeight);
  }

  /** @param {Problem} problem */
  function describe(problem) {
    const [first] = pointsOf(problem);
    return `${FileInfo.fileName(problem.file)}${first ? ` (${first.x}, ${first.y})` : ""}: ${problem.message}`;
  }

  // A script cannot take an issue off the list. But Tiled drops a script's issues when it loads the
  // extensions again, which it does when their folders change, and this one then checks again.
  function reload() {
    const file = new TextFile(resolve("reload"), TextFile.WriteOnly);
    file.commit();
    File.remove(resolve("reload"));
  }

  function check() {
    /** @type {Problem[]} */
    let problems;
    try {
      problems = findProblems();
    } catch (error) {
      problems = [{ file: "Mazewright", cells: [], severity: "error", message: `The maps could not be checked. ${error}` }];
    }
    const findings = problems.filter((problem) => problem.severity !== "hint");
    const texts = findings.map(describe);
    if (listed.some((text) => !texts.includes(text))) {
      reload();
      return;
    }
    findings.forEach((problem, i) => {
      if (listed.includes(texts[i])) {
        return;
      }
      if (problem.severity === "error") {
        tiled.error(texts[i], () => select(problem));
      } else {
        tiled.warn(texts[i], () => select(problem));
      }
    });
    problems.filter((problem) => problem.severity === "hint").forEach((hint) => tiled.log(describe(hint)));
    listed = texts;
  }

  tiled.registerAction("MazewrightCheck", check).text = "Check with Mazewright";
  tiled.extendMenu("Map", [{ action: "MazewrightCheck" }]);
  tiled.assetSaved.connect(check);
  check();
})();
