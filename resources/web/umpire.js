// The umpire's screen: who is ready, going on, and photographs.
import {field, lineItem, make, part, showProblem} from './dom.js';
import {send, sendPhotograph} from './link.js';
import {pointAt} from './piece.js';

/** @type {View} */
let view;
/** The moment at which the umpire has been shown a warning. */
let warnedAt = '';

/** @param {Named} side */
function readinessOf(side) {
  const wanting = view.units.filter(unit => unit.side === side.id && unit.needs_order).length;
  const state = view.ready.includes(side.id) ? '✓ ready' : 'not ready';
  return make('li', '', make('bdi', '', side.name), `: ${state}${wanting > 0 ? `, ${wanting} without orders` : ''}`);
}

/** @param {Photographs} photographs */
function reviewOf(photographs) {
  const title = photographs.count === 1 ? '1 photograph' : `${photographs.count} photographs`;
  return [make('h2', '', title), make('p', 'hint', photographs.summary), ...photographs.sections.flatMap(section => [
    make('h2', '', section.heading),
    make('ul', 'lines', ...section.lines.map(line => lineItem(line, pointAt))),
  ])];
}

/** @param {View} latest */
export function showUmpire(latest) {
  view = latest;
  const next = view.next || {label: '', warning: ''};
  const photographs = view.photographs;
  const warning = warnedAt === view.moment && next.warning !== '' && !photographs;
  const advice = 'To bring the table up to date, photograph it from behind each army.';
  part('readiness').hidden = Boolean(photographs);
  part('readiness').replaceChildren(make('h2', '', 'Sides'), make('ul', 'lines', ...view.sides.map(readinessOf)));
  part('review').replaceChildren(...(photographs ? reviewOf(photographs) : [make('p', 'hint', advice)]));
  part('review-row').hidden = !photographs;
  field('accept').disabled = field('look').disabled = !photographs || !photographs.placed;
  part('next-row').hidden = Boolean(photographs) || warning;
  part('next').textContent = part('go-anyway').textContent = next.label;
  part('warning').hidden = !warning;
  part('warning-text').textContent = next.warning;
}

/**
 * Keeps the buttons from being tapped twice.
 * @param {string} path
 * @param {object} body
 */
async function sendOnce(path, body) {
  if (!part('umpire').classList.contains('waiting')) {
    part('umpire').classList.add('waiting');
    await send(path, body);
    part('umpire').classList.remove('waiting');
  }
}

/** @param {boolean} accept */
const settle = accept => view.photographs && sendOnce('review', {number: view.photographs.number, accept});

part('next').onclick = () => {
  warnedAt = view.next && view.next.warning ? view.moment : '';
  return warnedAt ? showUmpire(view) : sendOnce('next', {moment: view.moment});
};
part('go-anyway').onclick = () => sendOnce('next', {moment: view.moment, heeded: part('warning-text').textContent});
part('wait').onclick = () => {
  warnedAt = '';
  showUmpire(view);
};
part('accept').onclick = () => settle(true);
part('discard').onclick = () => settle(false);
part('look').onclick = () => pointAt([]);
for (const input of [field('camera'), field('gallery')]) {
  input.onchange = async () => {
    showProblem('');
    for (const file of Array.from(input.files || [])) {
      await sendPhotograph(file);
    }
    input.value = '';
  };
}
