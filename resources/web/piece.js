// The piece that has been tapped: what is known of it, and how far it is from another.
import {lineItem, make, part, showScreen} from './dom.js';
import {get, parsed} from './link.js';
import {chooseForOrder} from './orders.js';
import {frame, pieceAt, showTable, watchTable} from './table.js';

/** @type {View} */
let view;
let chosen = '';
let measuring = false;
let other = '';
let asked = 0;

const pieces = () => [...view.characters, ...view.units];
/** @param {string} id */
const find = id => pieces().find(piece => piece.id === id);

async function linesToShow() {
  const far = find(other);
  if (measuring && !far) {
    return [make('li', '', 'Tap another piece.')];
  }
  const body = await (far ? get('measure', {from: chosen, to: other}) : get('piece', {id: chosen}));
  /** @type {Details & {text: string}} */
  const answer = body ? await parsed(body) : {text: '?', lines: [], foes: []};
  if (far) {
    return [make('li', '', `${answer.text} to ${far.name}`)];
  }
  const foes = answer.foes.slice(0, 6).map(foe => make('li', '', foe.name));
  const heading = foes.length > 0 ? [make('li', 'heading', 'Nearest enemies')] : [];
  return [...answer.lines.map(line => lineItem(line)), ...heading, ...foes];
}

/** @param {View} latest */
export async function showPiece(latest) {
  view = latest;
  const piece = find(chosen);
  const turn = ++asked;
  part('piece').hidden = !piece;
  showTable(view, piece ? {piece: chosen, ...(find(other) ? {to: other} : {})} : {});
  if (piece) {
    const known = view.you === null || piece.side === view.you;
    part('piece-name').textContent = known ? piece.name : `${piece.name}, as far as you know`;
    part('piece-measure').textContent = measuring ? 'Details' : 'Measure';
    part('piece-order').hidden = !view.units.some(unit => unit.id === chosen && unit.takes_order);
    const lines = await linesToShow();
    if (turn === asked) {
      part('piece-lines').replaceChildren(...lines);
    }
  }
}

/** @param {string} id */
function choose(id) {
  [chosen, measuring, other] = [id, false, ''];
  part('piece-lines').replaceChildren();
  showPiece(view);
}

/**
 * Goes to the table, close to these pieces.
 * @param {string[]} ids
 */
export function pointAt(ids) {
  showScreen('table');
  choose(view.photographs ? '' : ids[0]);
  frame(pieces().filter(piece => ids.includes(piece.id)).flatMap(piece => piece.outline.map(([x, y]) => ({x, y}))));
}

watchTable(point => {
  const piece = view.photographs ? null : pieceAt(point, pieces());
  if (measuring && piece) {
    other = piece.id;
    showPiece(view);
  } else if (!measuring) {
    choose(piece ? piece.id : '');
  }
});
part('piece-close').onclick = () => choose('');
part('piece-order').onclick = () => chooseForOrder(chosen);
part('piece-measure').onclick = () => {
  [measuring, other] = [!measuring, ''];
  showPiece(view);
};
