// A record is the cell of the thing that moves, and its direction. The server has verified every one,
// so all that is needed here is to see whether that thing is the player.

const element = (id) => document.getElementById(id);
const canvas = document.querySelector("canvas");
const start = JSON.parse(canvas.dataset.start);
const records = element("solution").value.split(";").map((record) => record.split(",").map(Number));

const cell = (x, y) => y * start.width + x;
const goals = new Set(start.goals.map((goal) => cell(...goal)));
const boxes = new Set(start.boxes.map((box) => cell(...box)));
let player = cell(...start.player);
let moves = 0;
let pushes = 0;

function redo() {
  const [x, y, dx, dy] = records[moves++];
  const [from, to] = [cell(x, y), cell(x + dx, y + dy)];
  if (player === from) {
    player = to;
  } else {
    boxes.delete(from);
    boxes.add(to);
    player = from;
    pushes++;
  }
}

function undo() {
  const [x, y, dx, dy] = records[--moves];
  const [from, to] = [cell(x, y), cell(x + dx, y + dy)];
  if (player === to) {
    player = from;
  } else {
    boxes.delete(to);
    boxes.add(from);
    player = cell(x - dx, y - dy);
    pushes--;
  }
}

async function picture(source) {
  const image = new Image();
  image.src = source;
  await image.decode();
  return image;
}

const [empty, pieces] = await Promise.all([picture(canvas.dataset.empty), picture("/pieces.png")]);
[canvas.width, canvas.height] = [empty.width, empty.height];
const PIECES = { box: 0, boxOnGoal: 1, "0,-1": 2, "0,1": 3, "-1,0": 4, "1,0": 5, happy: 6 };

function draw() {
  const context = canvas.getContext("2d");
  const [size, side] = [empty.width / start.width, pieces.height];
  const put = (piece, at) => {
    const [x, y] = [at % start.width, Math.floor(at / start.width)];
    context.drawImage(pieces, PIECES[piece] * side, 0, side, side, x * size, y * size, size, size);
  };
  context.drawImage(empty, 0, 0);
  boxes.forEach((box) => put(goals.has(box) ? "boxOnGoal" : "box", box));
  put(moves === records.length ? "happy" : moves ? records[moves - 1].slice(2).join() : "0,1", player);
}

function seek(target) {
  while (moves < Math.min(target, records.length)) redo();
  while (moves > Math.max(target, 0)) undo();
  draw();
  const placed = [...boxes].filter((box) => goals.has(box)).length;
  element("counts").value = `Move ${moves} / ${records.length} · Pushes ${pushes} · On goals ${placed} / ${goals.size}`;
  element("slider").value = moves;
  element("back").disabled = moves === 0;
  element("step").disabled = moves === records.length;
}

let timer = null;

function pause() {
  clearInterval(timer);
  timer = null;
  element("play").textContent = "Play";
}

function play() {
  pause();
  if (moves === records.length) seek(0);
  const speed = Number(element("speed").value);
  const stride = Math.ceil(speed / 50);
  timer = setInterval(() => {
    seek(moves + stride);
    if (moves === records.length) pause();
  }, (1000 * stride) / speed);
  element("play").textContent = "Pause";
}

function pauseAt(target) {
  pause();
  seek(target);
}

element("play").onclick = () => (timer ? pause() : play());
element("speed").onchange = () => timer && play();
element("back").onclick = () => pauseAt(moves - 1);
element("step").onclick = () => pauseAt(moves + 1);
element("slider").oninput = (event) => pauseAt(Number(event.target.value));
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.target.matches("input, select, textarea")) pauseAt(moves + step);
};
seek(0);
