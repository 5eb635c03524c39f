// Paints a position on a canvas, from the server's sheet of pieces (render/sheet.py). It paints only the cells in view.

import { BOX, BRIDGE_DOWN, BRIDGE_UP, FLOOR, GOAL, SPIKES, SWITCH } from "../core/game.js";

/** @typedef {import("../core/game.js").Game} Game */
/** @typedef {{left: number, top: number, tile: number}} View Where cell 0,0 is and a cell's side, in the canvas's pixels. */
/**
 * @typedef {object} Scene What is drawn differently from how the game has it, while things slide.
 * @property {number[]} player
 * @property {string} pose
 * @property {Map<string, number[]>} sliding Where each box is drawn that has yet to reach its cell "x,y".
 * @property {number[] | null} [carried] Where the box in hand would be put down.
 */

// With more cells in view, each is too small for its picture and gets a plain colour.
const MOST_PICTURED_CELLS = 2500;
const WALL_PATTERNS = 3, SCENERY_FADE = 0.6, CARRIED_ALPHA = 0.8;
const QUARTERS = [[-1, -1], [1, -1], [-1, 1], [1, 1]];

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** @param {number} width @param {number} height */
const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

export class Painter {
  #level;
  /** A canvas for each, since scaling a part of the sheet would blend its neighbours in. @type {Map<string, HTMLCanvasElement>} */
  #pieces = new Map();
  /** Each piece or pile of pieces at the size that it was last drawn. Copying is several times faster than scaling. @type {Map<string, HTMLCanvasElement>} */
  #scaled = new Map();
  /** The empty board at one pixel a cell, and a canvas to add the boxes on. @type {{ground: Uint8ClampedArray, canvas: HTMLCanvasElement} | null} */
  #plain = null;
  /** @type {string[]} */
  #walls = [];

  /** @param {any} level As site/pictures.py sends it. */
  constructor(level) {
    this.#level = level;
    this.columns = level.cells[0].length;
    this.rows = level.cells.length;
    const sheet = new Image();
    /** Resolves when the pieces have come. Until then, the board is painted in plain colours. */
    this.ready = new Promise((resolve) => sheet.addEventListener("load", resolve)).then(() => this.#cut(sheet));
    sheet.src = level.piecesPicture;
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view @param {Game} game @param {Scene} scene */
  paint(context, view, game, scene) {
    const { width, height } = context.canvas, { left, top, tile } = view;
    /** @type {(start: number, room: number, cells: number) => number[]} */
    const inView = (start, room, cells) => [Math.max(0, Math.floor(-start / tile)), Math.min(cells, Math.ceil((room - start) / tile))];
    const [firstX, endX] = inView(left, width, this.columns), [firstY, endY] = inView(top, height, this.rows);
    context.clearRect(0, 0, width, height);
    if (!this.#pieces.size || (endX - firstX) * (endY - firstY) > MOST_PICTURED_CELLS) {
      return this.#paintPlain(context, view, game, scene);
    }
    /** @type {(name: string, x: number, y: number) => void} */
    const put = (name, x, y) => this.#put(context, view, name, x, y);
    /** @type {(name: string, at: number[]) => void} */
    const stand = (name, [x, y]) => put(game.has(GOAL, x, y) ? `${name} on goal` : name, x, y);
    const liftAt = bridgeLifts(game, scene);
    for (let y = firstY; y < endY; y++) {
      for (let x = firstX; x < endX; x++) {
        const symbol = this.#level.rows[y][x] ?? " ", isFloor = game.has(FLOOR, x, y);
        if (symbol === "#") put(this.#wallAt(game, x, y), x, y);
        if (symbol === "#" || (symbol === " " && !isFloor)) continue;
        const isGoal = ".*+".includes(symbol);
        let layers = `floor ${(x + y) % 2}${Number(isGoal)}${Number(this.#isWall(x, y - 1))}`;
        if (symbol === BRIDGE_DOWN || symbol === BRIDGE_UP) layers = `bridge ${Math.round(liftAt(symbol, x, y) * this.#level.raisedLift)}`;
        else if (symbol === SWITCH || symbol in SPIKES) layers += `+${symbol}`;
        else if (!isGoal) for (const way of this.#level.cables[`${x},${y}`] ?? []) layers += `+cable ${way}`;
        if (isFloor ? game.has(BOX, x, y) && !scene.sliding.has(`${x},${y}`) : "$*".includes(symbol)) {
          layers += isGoal ? "+box on goal" : symbol in SPIKES ? `+box+box on ${symbol}` : "+box";
        }
        put(layers, x, y);
        if (!isFloor) this.#fadeScenery(put, context, x, y);
      }
    }
    for (const at of scene.sliding.values()) stand("box", at);
    stand(scene.pose, scene.player);
    context.globalAlpha = CARRIED_ALPHA;
    if (scene.carried) stand("box", scene.carried);
    context.globalAlpha = 1;
  }

  /** @param {HTMLImageElement} sheet */
  #cut(sheet) {
    const side = sheet.naturalWidth;
    for (const [index, name] of this.#level.pieces.entries()) {
      const piece = newCanvas(side, side);
      contextOf(piece).drawImage(sheet, 0, -index * side);
      this.#pieces.set(name, piece);
    }
  }

  /**
   * Draws a piece. Edges fall on whole pixels, so that no seam shows between cells.
   * @param {CanvasRenderingContext2D} context @param {View} view @param {string} name @param {number} x @param {number} y
   */
  #put(context, { left, top, tile }, name, x, y) {
    const atX = Math.round(left + x * tile), atY = Math.round(top + y * tile);
    const width = Math.round(left + (x + 1) * tile) - atX, height = Math.round(top + (y + 1) * tile) - atY;
    context.drawImage(this.#atSize(name, Math.ceil(tile)), 0, 0, width, height, atX, atY, width, height);
  }

  /**
   * @param {string} name Of a piece; or of several with + between them, the lowest first; or of four with | between
   * them, which each give one of the `QUARTERS`. @param {number} side
   * @returns {HTMLCanvasElement}
   */
  #atSize(name, side) {
    let scaled = this.#scaled.get(name);
    if (!scaled) this.#scaled.set(name, (scaled = newCanvas(0, 0)));
    if (scaled.width === side) return scaled;
    const context = contextOf(Object.assign(scaled, { width: side, height: side })), half = Math.floor(side / 2);
    context.imageSmoothingQuality = "high";
    if (name.includes("|")) {
      for (const [quarter, piece] of name.split("|").entries()) {
        const [x, y] = QUARTERS[quarter].map((way) => (way < 0 ? 0 : half)), [width, height] = [x, y].map((at) => (at ? side - half : half));
        context.drawImage(this.#atSize(piece, side), x, y, width, height, x, y, width, height);
      }
    } else {
      for (const layer of name.split("+")) context.drawImage(/** @type {HTMLCanvasElement} */ (this.#pieces.get(layer)), 0, 0, side, side);
    }
    return scaled;
  }

  /**
   * Fades a cell that is not on the floor, since it does not count. Any opaque piece serves to rub with.
   * @param {(name: string, x: number, y: number) => void} put @param {CanvasRenderingContext2D} context @param {number} x @param {number} y
   */
  #fadeScenery(put, context, x, y) {
    Object.assign(context, { globalCompositeOperation: "destination-out", globalAlpha: SCENERY_FADE });
    put("floor 000", x, y);
    Object.assign(context, { globalCompositeOperation: "source-over", globalAlpha: 1 });
  }

  /** @param {number} x @param {number} y */
  #isWall(x, y) { return this.#level.rows[y]?.[x] === "#"; }

  /** Returns the name of a wall's piece, which depends on its neighbours. @param {Game} game @param {number} x @param {number} y */
  #wallAt(game, x, y) {
    /** @type {(dx: number, dy: number) => string} */
    const kind = (dx, dy) => (this.#isWall(x + dx, y + dy) ? "#" : game.has(FLOOR, x + dx, y + dy) ? "." : "-");
    return (this.#walls[y * this.columns + x] ??= QUARTERS.map(([dx, dy]) => {
      const sides = kind(dx, 0) + kind(0, dy), corner = sides !== "##" ? "" : this.#isWall(x + dx, y + dy) ? "#" : "-";
      return `wall ${sides}${corner} ${(x + 2 * y) % WALL_PATTERNS}`;
    }).join("|"));
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view @param {Game} game @param {Scene} scene */
  #paintPlain(context, { left, top, tile }, game, { player }) {
    const { columns, rows } = this, { colours } = this.#level;
    const { ground, canvas } = (this.#plain ??= { ground: this.#plainGround(game), canvas: newCanvas(columns, rows) });
    const pixels = ground.slice(), box = colours.$, boxOnGoal = colours["."].map((/** @type {number} */ part) => 0.7 * part);
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        if (game.has(BOX, x, y)) pixels.set(game.has(GOAL, x, y) ? boxOnGoal : box, 4 * (y * columns + x));
      }
    }
    contextOf(canvas).putImageData(new ImageData(pixels, columns), 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, left, top, columns * tile, rows * tile);
    context.imageSmoothingEnabled = true;
    // The player is always large enough to find.
    context.beginPath();
    context.arc(left + (player[0] + 0.5) * tile, top + (player[1] + 0.5) * tile, Math.max(0.4 * tile, 4 * devicePixelRatio), 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: `rgb(${colours["@"]})`, strokeStyle: "#fff", lineWidth: 1.5 * devicePixelRatio });
    context.fill();
    context.stroke();
  }

  /** @param {Game} game */
  #plainGround(game) {
    const { columns, rows } = this, { colours } = this.#level, pixels = new Uint8ClampedArray(4 * columns * rows);
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        if (!this.#isWall(x, y) && !game.has(FLOOR, x, y)) continue;
        const symbol = this.#isWall(x, y) ? "#" : game.has(GOAL, x, y) ? "." : game.tileAt(x, y) ?? "-";
        pixels.set([...colours[symbol], 255], 4 * (y * columns + x));
      }
    }
    return pixels;
  }
}

/**
 * Returns a function that says how far up a drawbridge is, from 0 to 1, as in render/swing.py.
 * @param {Game} game @param {Scene} scene @returns {(symbol: string, x: number, y: number) => number}
 */
function bridgeLifts(game, { player, sliding }) {
  /** @type {(x: number, y: number, at: number[]) => number} */
  const share = (x, y, at) => Math.max(0, 1 - Math.abs(x - at[0]) - Math.abs(y - at[1]));
  let pressure = game.pressedSwitches;
  for (const [cell, at] of sliding) {
    const [toX, toY] = cell.split(",").map(Number);
    if (game.tileAt(toX, toY) === SWITCH) pressure--;
    for (let y = Math.floor(at[1]); y <= Math.ceil(at[1]); y++) {
      for (let x = Math.floor(at[0]); x <= Math.ceil(at[0]); x++) if (game.tileAt(x, y) === SWITCH) pressure += share(x, y, at);
    }
  }
  pressure = Math.min(1, pressure);
  return (symbol, x, y) => {
    let load = share(x, y, player) + Number(game.has(BOX, x, y) && !sliding.has(`${x},${y}`));
    for (const at of sliding.values()) load += share(x, y, at);
    return Math.max(0, (symbol === BRIDGE_DOWN ? pressure : 1 - pressure) - load);
  };
}
