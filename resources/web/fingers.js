// Taps, drags and pinches on the table. One finger drags a piece that may be dragged, and otherwise the table.
import {canvas, pieces, pixelsToMillimetres, showDrag, toTable, zoom} from './table.js';

/** @type {Map<number, Point>} */
const fingers = new Map();
/**
 * Where a touch began, while it may still be a tap.
 * @type {Point | null}
 */
let tapAt = null;
/** @type {(Drag & {from: Point}) | null} */
let drag = null;

/**
 * How far a point is outside a rectangle.
 * @param {Point} point
 * @param {Piece} piece
 */
function distanceTo(point, piece) {
  return Math.max(0, ...piece.outline.map(([x, y], i) => {
    const [nextX, nextY] = piece.outline[(i + 1) % piece.outline.length];
    return ((point.x - x) * (nextY - y) - (point.y - y) * (nextX - x)) / Math.hypot(nextX - x, nextY - y);
  }));
}

/**
 * The first of the pieces that is under a point, or else the nearest within so many pixels.
 * @param {Point} point
 * @param {Piece[]} among
 * @param {number} pixels
 */
function pieceAt(point, among, pixels) {
  let nearest = null;
  let least = pixels * pixelsToMillimetres();
  for (const piece of among) {
    const distance = distanceTo(point, piece);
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

/** @param {MouseEvent} event */
const at = event => ({x: event.offsetX, y: event.offsetY});

/**
 * @param {(point: Point, piece: Piece | null) => void} onTap
 * @param {(drag: Drag | null) => void} onDrag It is given null when the drag ends.
 * @param {(drag: Drag) => void} onDrop
 */
export function watchFingers(onTap, onDrag, onDrop) {
  const endDrag = () => {
    drag = null;
    showDrag(null);
    onDrag(null);
  };
  canvas.onpointerdown = event => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at(event));
    tapAt = fingers.size === 1 ? at(event) : null;
    endDrag();
  };
  canvas.onpointermove = event => {
    if (!fingers.has(event.pointerId) || (tapAt && Math.hypot(event.offsetX - tapAt.x, event.offsetY - tapAt.y) < 8)) {
      return;
    }
    const piece = tapAt && pieceAt(toTable(tapAt), pieces(), 12);
    if (tapAt && piece && piece.drag) {
      drag = {piece, from: toTable(tapAt), by: {x: 0, y: 0}, onto: ''};
    }
    const before = grip();
    tapAt = null;
    fingers.set(event.pointerId, at(event));
    if (drag) {
      const [point, id] = [toTable(at(event)), drag.piece.id];
      const onto = pieceAt(point, pieces().filter(each => each.id !== id), 4);
      Object.assign(drag, {by: {x: point.x - drag.from.x, y: point.y - drag.from.y}, onto: onto ? onto.id : ''});
      showDrag(drag);
      onDrag(drag);
    } else {
      zoom(before.middle, grip().middle, grip().spread / before.spread);
    }
  };
  canvas.onpointerup = canvas.onpointercancel = event => {
    const isLifted = fingers.delete(event.pointerId) && event.type === 'pointerup';
    const dropped = drag;
    endDrag();
    // A piece that is brought back to where it was is left alone.
    if (isLifted && dropped && Math.hypot(dropped.by.x, dropped.by.y) > 4 * pixelsToMillimetres()) {
      onDrop(dropped);
    } else if (isLifted && tapAt && !Number.isNaN(pixelsToMillimetres())) {
      onTap(toTable(tapAt), pieceAt(toTable(tapAt), pieces(), 20));
    }
  };
  // The click that follows a touch would land on whatever page the touch has opened.
  canvas.ontouchend = event => {
    if (event.cancelable) {
      event.preventDefault();
    }
  };
  canvas.onwheel = event => zoom(at(event), at(event), 0.998 ** event.deltaY);
}
