// Marks on the board's cells. Each is drawn in a square from 0 to 1, in the colours of render/palette.py.

/** @typedef {(context: CanvasRenderingContext2D, way: number[]) => void} Shape */

const DANGER = "#d63031", HINT = "#2468dc", BOX = "#e4a24e", WHITE = "#fff";
// In the canvas's pixels. A smaller cell is only tinted.
const SMALLEST_DRAWN_TILE = 10;
/** @type {Record<string, string>} */
const TINTS = { reachable: `${BOX}90`, stuck: DANGER, blocked: DANGER };

/** @param {CanvasRenderingContext2D} context @param {string} colour @param {number} x @param {number} y @param {number} radius */
function disc(context, colour, x, y, radius) {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Strokes a path that is written as in SVG. @param {CanvasRenderingContext2D} context @param {string} colour @param {number} width @param {string} path */
function stroke(context, colour, width, path) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.stroke(new Path2D(path));
}

const FRAME = "M.2 .05H.8Q.95 .05 .95 .2V.8Q.95 .95 .8 .95H.2Q.05 .95 .05 .8V.2Q.05 .05 .2 .05";

/** The kinds of mark, from the lowest to the uppermost. @type {Record<string, Shape>} */
const SHAPES = {
  // Where the box in hand can go, the box itself, and where it would be put down.
  reachable(context) {
    context.fillStyle = `${BOX}30`;
    context.fillRect(0.09, 0.09, 0.82, 0.82);
    stroke(context, BOX, 0.05, "M.09 .09H.91V.91H.09Z");
  },
  held: (context) => stroke(context, HINT, 0.08, FRAME),
  target: (context) => stroke(context, HINT, 0.08, FRAME),
  // The walk that rejoins a line.
  route: (context) => disc(context, `${HINT}b0`, 0.5, 0.5, 0.12),
  // In a preview: a box that is not where one is now, and a cell where one is now.
  moved: (context) => stroke(context, HINT, 0.1, FRAME),
  vacated: (context) => stroke(context, HINT, 0.06, "M.2 .2H.8V.8H.2Z"),
  stuck(context) {
    stroke(context, DANGER, 0.06, FRAME);
    disc(context, WHITE, 0.77, 0.23, 0.22);
    disc(context, DANGER, 0.77, 0.23, 0.19);
    stroke(context, WHITE, 0.06, "M.77 .12V.24M.77 .335v.001");
  },
  // A push, as the move [x, y, dx, dy]: a frame round the box, and an arrow where it goes.
  hint(context, [dx, dy]) {
    stroke(context, HINT, 0.09, FRAME);
    context.transform(dx, dy, -dy, dx, 0.5 + dx, 0.5 + dy);
    disc(context, WHITE, 0, 0, 0.35);
    disc(context, HINT, 0, 0, 0.31);
    stroke(context, WHITE, 0.08, "M-.17 0H.17M.03 -.14L.17 0L.03 .14");
  },
  blocked(context) {
    disc(context, WHITE, 0.5, 0.5, 0.28);
    disc(context, DANGER, 0.5, 0.5, 0.24);
    stroke(context, WHITE, 0.07, "M.41 .41L.59 .59M.59 .41L.41 .59");
  },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{left: number, top: number, tile: number}} view
 * @param {Map<string, number[][]>} marks The cells of each kind.
 */
export function drawMarks(context, { left, top, tile }, marks) {
  const { width, height } = context.canvas;
  for (const [kind, draw] of Object.entries(SHAPES)) {
    for (const [x, y, ...way] of marks.get(kind) ?? []) {
      const atX = left + x * tile, atY = top + y * tile;
      if (atX < -2 * tile || atY < -2 * tile || atX > width + tile || atY > height + tile) continue;
      context.setTransform(tile, 0, 0, tile, atX, atY);
      context.fillStyle = TINTS[kind] ?? HINT;
      if (tile < SMALLEST_DRAWN_TILE) context.fillRect(0, 0, 1, 1);
      else draw(context, way);
    }
  }
  context.resetTransform();
}
