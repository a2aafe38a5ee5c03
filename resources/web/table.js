// The picture of the table. While it is pinched or dragged the last one is stretched, and then a sharp one is fetched.
import {part} from './dom.js';
import {get} from './link.js';

const canvas = /** @type {HTMLCanvasElement} */ (part('canvas'));
const ratio = Math.max(1, Math.min(2, window.devicePixelRatio));
/** The width of the picture's rulers in pixels, and the room round the table in millimetres. */
const [ruler, rim] = [20, 15];
/** @type {Viewport} */
let viewport = {x: 0, y: 0, scale: 0.2};
/** @type {{image: ImageBitmap, viewport: Viewport, width: number, height: number} | null} */
let picture = null;
let table = {width: 1, depth: 1};
/**
 * What is drawn besides the pieces.
 * @type {Record<string, string>}
 */
let extras = {};
/**
 * The points that stay in view as the canvas changes size, until the player moves it.
 * @type {Point[] | null}
 */
let framed = [];
let fetching = false;
let stale = false;
let timer = 0;
/** @type {Map<number, Point>} */
const fingers = new Map();
/**
 * Where a touch began, while it may still be a tap.
 * @type {Point | null}
 */
let tapAt = null;

function draw() {
  canvas.width = canvas.clientWidth * ratio;
  canvas.height = canvas.clientHeight * ratio;
  const context = canvas.getContext('2d');
  if (picture && context) {
    const {x, y, scale} = picture.viewport;
    const pixels = viewport.scale * ratio;
    context.drawImage(picture.image, (x - viewport.x) * pixels, (y - viewport.y) * pixels,
      picture.width / scale * pixels, picture.height / scale * pixels);
  }
}

/** Upright phones that show just the whole table all ask for the same picture, so it is painted once for them. */
function pictureWanted() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const scale = (360 - ruler) / (table.width + 2 * rim);
  const shared = {
    viewport: {x: -rim - ruler / scale, y: -rim - ruler / scale, scale},
    width: 360,
    height: Math.max(50, Math.ceil((table.depth + 2 * rim) * scale) + 2 * ruler),
  };
  const fits = width < 480 && shared.height * width / shared.width < height;
  return fits && framed && framed.length === 0 && !extras.piece ? shared : {viewport, width, height};
}

async function fetchPicture() {
  stale = true;
  while (stale && !fetching && canvas.clientHeight >= 50) {
    fetching = true;
    stale = false;
    const asked = viewport;
    const wanted = pictureWanted();
    const numbers = Object.entries({...wanted.viewport, width: wanted.width, height: wanted.height, ratio});
    const body = await get('picture', {...extras, ...Object.fromEntries(numbers.map(([name, n]) => [name, `${n}`]))});
    const image = body && await createImageBitmap(body).catch(() => null);
    fetching = false;
    if (image) {
      picture = {image, ...wanted};
      draw();
    }
    canvas.setAttribute('aria-busy', String(stale || !image || asked !== viewport));
  }
}

/** @param {Viewport} next */
function moveTo(next) {
  /**
   * Some of the table stays in view.
   * @param {number} at
   * @param {number} shown
   * @param {number} whole
   */
  const keep = (at, shown, whole) => Math.max(-0.8 * shown, Math.min(whole - 0.2 * shown, at));
  viewport = {
    x: keep(next.x, canvas.clientWidth / next.scale, table.width),
    y: keep(next.y, canvas.clientHeight / next.scale, table.depth),
    scale: next.scale,
  };
  draw();
  canvas.setAttribute('aria-busy', 'true');
  clearTimeout(timer);
  timer = setTimeout(fetchPicture, 120);
}

/**
 * Takes the table under one point of the canvas to another.
 * @param {Point} from
 * @param {Point} to
 * @param {number} factor
 */
function zoom(from, to, factor) {
  const scale = Math.max(100 / Math.max(table.width, table.depth), Math.min(6, viewport.scale * factor));
  const held = toTable(from);
  framed = null;
  moveTo({x: held.x - to.x / scale, y: held.y - to.y / scale, scale});
}

/** @param {Point} pixel */
const toTable = pixel => ({x: viewport.x + pixel.x / viewport.scale, y: viewport.y + pixel.y / viewport.scale});

/**
 * Shows the surroundings of some points or, with none, the whole table.
 * @param {Point[]} points
 */
export function frame(points) {
  const margin = points.length > 0 ? 160 : rim;
  const all = points.length > 0 ? points : [{x: 0, y: 0}, {x: table.width, y: table.depth}];
  const [left, right] = [Math.min(...all.map(p => p.x)) - margin, Math.max(...all.map(p => p.x)) + margin];
  const [top, bottom] = [Math.min(...all.map(p => p.y)) - margin, Math.max(...all.map(p => p.y)) + margin];
  const [width, height] = [canvas.clientWidth - ruler, canvas.clientHeight - ruler];
  framed = points;
  if (height > 0) {
    const scale = Math.min(width / (right - left), height / (bottom - top));
    const x = (left + right) / 2 - (width / 2 + ruler) / scale;
    const y = (top + bottom) / 2 - (height / 2 + ruler) / scale;
    moveTo({x, y, scale});
  }
}

/**
 * Fetches the picture again.
 * @param {View} view
 * @param {Record<string, string>} parameters
 */
export function showTable(view, parameters) {
  const resized = table.width !== view.table.width || table.depth !== view.table.depth;
  table = view.table;
  extras = parameters;
  canvas.setAttribute('aria-busy', 'true');
  if (resized) {
    frame([]);
  }
  fetchPicture();
}

/**
 * How far a point is outside a rectangle.
 * @param {Point} point
 * @param {Piece} piece
 */
function distanceTo(point, piece) {
  return Math.max(...piece.outline.map(([x, y], i) => {
    const [nextX, nextY] = piece.outline[(i + 1) % piece.outline.length];
    return ((point.x - x) * (nextY - y) - (point.y - y) * (nextX - x)) / Math.hypot(nextX - x, nextY - y);
  }));
}

/**
 * The first piece that is under a point, or else the nearest within a finger's width.
 * @param {Point} point
 * @param {Piece[]} pieces
 */
export function pieceAt(point, pieces) {
  let nearest = null;
  let least = 20 / viewport.scale;
  for (const piece of pieces.filter(each => each.outline.length > 0)) {
    const distance = Math.max(0, distanceTo(point, piece));
    if (distance < least) {
      [nearest, least] = [piece, distance];
    }
  }
  return nearest;
}

/** The middle of the fingers, and how far apart they are. */
function grip() {
  const [first, second = first] = fingers.values();
  const middle = {x: (first.x + second.x) / 2, y: (first.y + second.y) / 2};
  return {middle, spread: Math.hypot(first.x - second.x, first.y - second.y) || 1};
}

/** @param {(point: Point) => void} onTap */
export function watchTable(onTap) {
  /** @param {MouseEvent} event */
  const at = event => ({x: event.offsetX, y: event.offsetY});
  const middle = () => ({x: canvas.clientWidth / 2, y: canvas.clientHeight / 2});
  canvas.onpointerdown = event => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at(event));
    tapAt = fingers.size === 1 ? at(event) : null;
  };
  canvas.onpointermove = event => {
    if (fingers.has(event.pointerId) && !(tapAt && Math.hypot(event.offsetX - tapAt.x, event.offsetY - tapAt.y) < 8)) {
      const before = grip();
      tapAt = null;
      fingers.set(event.pointerId, at(event));
      zoom(before.middle, grip().middle, grip().spread / before.spread);
    }
  };
  canvas.onpointerup = canvas.onpointercancel = event => {
    if (fingers.delete(event.pointerId) && tapAt && event.type === 'pointerup') {
      onTap(toTable(tapAt));
    }
  };
  canvas.onwheel = event => zoom(at(event), at(event), 0.998 ** event.deltaY);
  part('zoom-in').onclick = () => zoom(middle(), middle(), 1.7);
  part('zoom-out').onclick = () => zoom(middle(), middle(), 1 / 1.7);
  part('zoom-fit').onclick = () => frame([]);
  new ResizeObserver(() => canvas.clientHeight > 0 && (framed ? frame(framed) : moveTo(viewport))).observe(canvas);
}
