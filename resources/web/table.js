// The picture of the table. While it is pinched or dragged the last one is stretched, and then a sharp one is fetched.
// Points are kept as they lie on the turned table, and are turned back for the server.
import {part} from './dom.js';
import {get} from './link.js';
import {store, stored} from './store.js';

export const canvas = /** @type {HTMLCanvasElement} */ (part('canvas'));
const ratio = Math.max(1, Math.min(2, window.devicePixelRatio));
const dark = matchMedia('(prefers-color-scheme: dark)');
/** @type {View | null} */
let view = null;
/** The quarter turns that the player has added to those that put their own side nearest. */
let turns = stored('turns', 0);
/** @type {Viewport} */
let viewport = {x: 0, y: 0, scale: 0.2};
/** @type {{image: HTMLCanvasElement, strips: string, viewport: Viewport, width: number, height: number} | null} */
let picture = null;
/** Those of the page on show, which decide what is drawn besides the pieces. */
let entries = '';
let isSketch = false;
/**
 * The pieces that are kept in view; with none, the whole table.
 * @type {string[]}
 */
let place = [];
let movedByHand = false;
/** @type {Drag | null} */
let drag = null;
let fetching = false;
let stale = false;
let timer = 0;

const quarters = () => (Math.round((view ? view.facing : 0) / 90) + turns + 4) % 4;
/** @param {Point} point @param {number} times @returns {Point} */
const turned = (point, times) => times === 0 ? point : turned({x: point.y, y: -point.x}, times - 1);
/** @param {Point} pixel */
export const toTable = pixel =>
  turned({x: viewport.x + pixel.x / viewport.scale, y: viewport.y + pixel.y / viewport.scale}, (4 - quarters()) % 4);
export const pieces = () => view ? [...view.characters, ...view.units].filter(each => each.outline.length > 0) : [];
export const pixelsToMillimetres = () => isSketch ? NaN : 1 / viewport.scale;

/** @param {Point[]} points */
function boundsOf(points) {
  const all = points.map(point => turned(point, quarters()));
  const [xs, ys] = [all.map(point => point.x), all.map(point => point.y)];
  return {left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys)};
}
const tableBounds = () => boundsOf([{x: 0, y: 0}, view ? {x: view.table.width, y: view.table.depth} : {x: 1, y: 1}]);

/** @param {CanvasRenderingContext2D} context @param {Drag} dragged */
function drawDrag(context, dragged) {
  /** @param {number[]} corner @param {Point} by */
  const pixel = ([x, y], by) => {
    const point = turned({x: x + by.x, y: y + by.y}, quarters());
    return /** @type {const} */ ([(point.x - viewport.x) * viewport.scale, (point.y - viewport.y) * viewport.scale]);
  };
  const outline = dragged.piece.outline;
  const middle = [0, 1].map(axis => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length);
  context.scale(ratio, ratio);
  Object.assign(context, {strokeStyle: '#fff', fillStyle: '#fff6', lineWidth: 2});
  outline.forEach(corner => context.lineTo(...pixel(corner, dragged.by)));
  context.closePath();
  context.fill();
  context.moveTo(...pixel(middle, {x: 0, y: 0}));
  context.lineTo(...pixel(middle, dragged.by));
  context.stroke();
}

function draw() {
  canvas.width = canvas.clientWidth * ratio;
  canvas.height = canvas.clientHeight * ratio;
  const context = canvas.getContext('2d');
  if (picture && context) {
    const {x, y, scale} = picture.viewport;
    const pixels = viewport.scale * ratio;
    context.drawImage(picture.image, (x - viewport.x) * pixels, (y - viewport.y) * pixels,
      picture.width / scale * pixels, picture.height / scale * pixels);
    drag && drawDrag(context, drag);
  }
}

async function fetchPicture() {
  stale = true;
  while (stale && !fetching && canvas.clientHeight >= 50) {
    fetching = true;
    stale = false;
    const wanted = {viewport, width: canvas.clientWidth, height: canvas.clientHeight};
    const {width, height} = wanted;
    const numbers = {...toTable({x: 0, y: 0}), scale: viewport.scale, width, height, ratio};
    // Of a picture that it has already, the phone is sent only the part that has changed.
    const isSameSize = picture && picture.width === width && picture.height === height;
    const held = isSameSize && picture && picture.viewport === viewport ? picture : null;
    const answer = await get('picture', {
      ...Object.fromEntries(Object.entries(numbers).map(([name, number]) => [name, `${number}`])),
      facing: `${90 * quarters()}`, look: dark.matches ? 'dark' : 'light', ...(entries ? {entries} : {}),
      have: held ? held.strips : '',
    });
    const image = answer && answer.status === 200 && await createImageBitmap(answer.body).catch(() => null);
    fetching = false;
    if (image) {
      const whole = held ? held.image : Object.assign(document.createElement('canvas'), {width: image.width,
        height: image.height});
      const onto = /** @type {CanvasRenderingContext2D} */ (whole.getContext('2d'));
      onto.drawImage(image, 0, Number(answer.headers.get('Top')));
      image.close();
      picture = {image: whole, strips: answer.headers.get('Strips') || '', ...wanted};
      draw();
    }
    canvas.setAttribute('aria-busy', String(stale || !image || wanted.viewport !== viewport));
  }
}

/**
 * Some of the table stays in view.
 * @param {Viewport} next
 */
function moveTo(next, delay = 120) {
  const {left, right, top, bottom} = tableBounds();
  const [width, height] = [canvas.clientWidth / next.scale, canvas.clientHeight / next.scale];
  viewport = {
    x: Math.max(left - 0.8 * width, Math.min(right - 0.2 * width, next.x)),
    y: Math.max(top - 0.8 * height, Math.min(bottom - 0.2 * height, next.y)),
    scale: next.scale,
  };
  draw();
  canvas.setAttribute('aria-busy', 'true');
  clearTimeout(timer);
  timer = setTimeout(fetchPicture, delay);
}

/**
 * Where a stretch starts that is as near as can be to a middle, and shows no more beyond the table's ends than it must.
 * @param {number} middle
 * @param {number} length
 * @param {number} first
 * @param {number} last
 */
function startOf(middle, length, first, last) {
  const isLonger = length >= last - first;
  return isLonger ? (first + last - length) / 2 : Math.max(first, Math.min(last - length, middle - length / 2));
}

/** Shows the whole table, or the surroundings of `place`. A scale that the player has chosen is kept. */
function frame() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const corners = pieces().filter(each => place.includes(each.id))
    .flatMap(each => each.outline.map(([x, y]) => ({x, y})));
  if (height === 0 || (movedByHand && corners.length === 0)) {
    height > 0 && moveTo(viewport, 0);
    return;
  }
  const table = tableBounds();
  const wanted = corners.length > 0 ? boundsOf(corners) : table;
  /** @param {typeof table} area @param {number} margin */
  const fit = (area, margin) =>
    Math.min((width - 10) / (area.right - area.left + margin), (height - 10) / (area.bottom - area.top + margin));
  const scale = movedByHand ? viewport.scale : Math.max(fit(table, 0), fit(wanted, 600));
  moveTo({
    x: startOf((wanted.left + wanted.right) / 2, width / scale, table.left - 5 / scale, table.right + 5 / scale),
    y: startOf((wanted.top + wanted.bottom) / 2, height / scale, table.top - 5 / scale, table.bottom + 5 / scale),
    scale,
  }, 0);
}

/**
 * Takes the table under one point of the canvas to another.
 * @param {Point} from
 * @param {Point} to
 * @param {number} factor
 */
export function zoom(from, to, factor) {
  const {left, right, top, bottom} = tableBounds();
  const scale = Math.max(100 / Math.max(right - left, bottom - top), Math.min(6, viewport.scale * factor));
  const held = turned(toTable(from), quarters());
  movedByHand = true;
  moveTo({x: held.x - to.x / scale, y: held.y - to.y / scale, scale});
}

/** @param {Drag | null} dragged */
export function showDrag(dragged) {
  drag = dragged;
  draw();
}

/** @param {View} latest */
export function showTable(latest) {
  view = latest;
}

/**
 * Fetches the picture that goes with a page. One that has been opened over the sheet is shown close to its pieces.
 * @param {Page} page
 * @param {Entries} entered
 * @param {boolean} isOpened
 */
export function showPage(page, entered, isOpened) {
  const wanted = isOpened && !page.takes_taps ? page.place : [];
  const staysPut = movedByHand && wanted.join() === place.join();
  entries = page.place.length > 0 || page.sketch ? JSON.stringify(entered) : '';
  [isSketch, place] = [page.sketch, wanted];
  staysPut ? moveTo(viewport, 0) : frame();
}

function showAll() {
  [movedByHand, place] = [false, []];
  frame();
}

const middle = () => ({x: canvas.clientWidth / 2, y: canvas.clientHeight / 2});
part('zoom-in').onclick = () => zoom(middle(), middle(), 1.7);
part('zoom-out').onclick = () => zoom(middle(), middle(), 1 / 1.7);
part('zoom-fit').onclick = showAll;
part('turn').onclick = () => {
  [turns, picture] = [(turns + 1) % 4, null];
  store('turns', turns);
  showAll();
};
dark.onchange = fetchPicture;
new ResizeObserver(frame).observe(canvas);
