// The head of the page, its tabs, and what a drag on the table leads to.
import {dot, guardAgainstDoubleTaps, make, part, update} from './dom.js';
import {watchFingers} from './fingers.js';
import {follow, send} from './link.js';
import {fetchPage, open, refresh, showTab, tapTable} from './sheets.js';
import {pieces, showTable} from './table.js';

/** @type {View} */
let view;
/** @type {Drag | null} */
let dragged = null;
let describing = false;

function showScore() {
  update(part('score'), view.sides.flatMap(side => {
    const score = view.score.find(each => each.side === side.id);
    return score ? [dot(side.colour), make('span', '', side.name), make('span', 'figure', score.text)] : [];
  }));
}

function showTableHint() {
  const drags = pieces().map(piece => piece.drag);
  const hint = drags.includes('order') ? 'Drag a unit to a place, or onto an enemy.' : 'Tap a piece, or drag it.';
  part('table-hint').textContent = drags.some(Boolean) ? hint : 'Tap a piece.';
}

/** @param {View} latest */
function show(latest) {
  const hasEnded = latest.over && !(view && view.over);
  view = latest;
  const side = view.sides.find(each => each.id === view.you);
  document.body.dataset.revision = String(view.revision);
  document.title = view.name || 'Sandtable';
  document.body.style.setProperty('--side', side ? side.colour : '');
  part('you').textContent = side ? side.name : 'Umpire';
  part('stage').textContent = view.stage;
  const warnings = view.warnings > 0 ? ` · ⚠\uFE0E ${view.warnings}` : '';
  part('verdict').textContent = view.legal ? `✓ Legal${warnings}` : '✗ Illegal';
  part('verdict').setAttribute('aria-label', view.verdict);
  part('verdict').className = view.legal ? 'legal' : 'illegal';
  part('stand-ins').textContent = view.stand_ins;
  part('screen').hidden = part('tabs').hidden = part('verdict').hidden = false;
  part('tab-play').dataset.badge = view.asked ? '!' : '';
  part('tab-to-do').dataset.badge = view.to_do > 0 ? String(view.to_do) : '';
  showScore();
  showTable(view);
  showTableHint();
  hasEnded ? showTab('play') : refresh();
}

/** @param {Drag} drag @returns {Entries} */
const entriesOf = drag =>
  ({page: 'drag', id: drag.piece.id, dx: drag.by.x.toFixed(1), dy: drag.by.y.toFixed(1), onto: drag.onto});

/**
 * Has the head of the page say what letting go would do.
 * @param {Drag | null} drag
 */
async function describe(drag) {
  dragged = drag;
  part('stage').classList.toggle('dragging', Boolean(drag));
  if (!drag) {
    part('stage').textContent = view.stage;
  } else if (!describing) {
    const asked = entriesOf(drag);
    describing = true;
    const answer = await fetchPage(asked);
    setTimeout(() => {
      describing = false;
      dragged && JSON.stringify(entriesOf(dragged)) !== JSON.stringify(asked) && describe(dragged);
    }, 100);
    if (dragged && answer && answer.status === 200) {
      part('stage').textContent = answer.body.title;
    }
  }
}

/**
 * An order can be changed afterwards, so it is given at once. A move is shown first.
 * @param {Drag} drag
 */
function drop(drag) {
  if (drag.piece.drag === 'order') {
    send('press', {entries: entriesOf(drag), button: 'give', point: view.moment}, drag.piece.name);
  } else {
    open(entriesOf(drag), true);
  }
}

for (const name of ['play', 'table', 'to-do', 'more']) {
  part(`tab-${name}`).onclick = () => showTab(name);
}
part('verdict').onclick = () => open({page: 'findings'}, true);
guardAgainstDoubleTaps();
watchFingers(tapTable, describe, drop);
follow(show).then(() => {
  part('screen').hidden = part('tabs').hidden = part('verdict').hidden = true;
});
