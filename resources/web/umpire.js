// The umpire's screen: who is ready, going on, and photographs.
import {field, lineItem, make, part, showProblem, showScreen} from './dom.js';
import {send, sendPhotograph} from './link.js';
import {pointAt} from './piece.js';

/** @type {View} */
let view;
/** What the table has warned of, and at which moment. */
let warned = {moment: '', text: ''};

/** @param {Named} side */
function readinessOf(side) {
  const wanting = view.units.filter(unit => unit.side === side.id && unit.needs_order).length;
  const idle = (view.awaited || []).includes(side.id) ? 'not ready' : 'no orders to give now';
  const state = view.ready.includes(side.id) ? '✓ ready' : idle;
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
  const photographs = view.photographs;
  const warning = warned.moment === view.moment && !photographs;
  const advice = 'To bring the table up to date, photograph it from behind each army.';
  part('readiness').hidden = Boolean(photographs);
  part('readiness').replaceChildren(make('h2', '', 'Sides'), make('ul', 'lines', ...view.sides.map(readinessOf)));
  part('review').replaceChildren(...(photographs ? reviewOf(photographs) : [make('p', 'hint', advice)]));
  part('review-row').hidden = !photographs;
  field('accept').disabled = field('look').disabled = !photographs || !photographs.placed;
  part('next-row').hidden = Boolean(photographs) || warning || view.over;
  part('next').textContent = part('go-anyway').textContent = view.next || '';
  part('warning').hidden = !warning;
  part('warning-text').textContent = warned.text;
}

/**
 * Keeps the buttons from being tapped twice.
 * @param {string} path
 * @param {object} body
 */
async function sendOnce(path, body) {
  if (document.body.classList.contains('waiting')) {
    return;
  }
  const moment = view.moment;
  document.body.classList.add('waiting');
  const answer = await send(path, {moment, ...body});
  document.body.classList.remove('waiting');
  warned = {moment: answer.may_heed ? moment : '', text: answer.error || ''};
  showUmpire(view);
}

/** @param {boolean} accept */
async function settle(accept) {
  if (view.photographs) {
    await sendOnce('review', {number: view.photographs.number, accept});
    showScreen(accept ? 'table' : 'umpire');
  }
}

part('next').onclick = () => sendOnce('next', {});
part('go-anyway').onclick = () => sendOnce('next', {heeded: warned.text});
part('wait').onclick = () => {
  warned = {moment: '', text: ''};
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
