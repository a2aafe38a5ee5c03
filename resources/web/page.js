import {lineItem, part, showProblem, showScreen} from './dom.js';
import {follow} from './link.js';
import {showOrders} from './orders.js';
import {pointAt, showPiece} from './piece.js';
import {showUmpire} from './umpire.js';

/** @param {View} view */
function show(view) {
  const side = view.sides.find(each => each.id === view.you);
  document.title = view.name || 'Sandtable';
  document.body.style.setProperty('--side', side ? side.colour : '');
  part('you').textContent = side ? side.name : 'Umpire';
  part('stage').textContent = view.photographs ? 'Preview of photographs' : view.stage;
  part('stand-ins').textContent = view.stand_ins;
  part('verdict').textContent = `${view.legal ? '✓' : '✗'} ${view.verdict}`;
  part('verdict').className = view.legal ? 'legal' : 'illegal';
  part('verdict').hidden = Boolean(view.photographs);
  part('screens').hidden = part('tabs').hidden = false;
  part('tab-orders').hidden = !side;
  part('tab-umpire').hidden = Boolean(side);

  const whose = side ? ' with your pieces' : '';
  part('findings-hint').textContent = view.findings.length > 0 ? 'Tap one to see it.' : `Nothing is wrong${whose}.`;
  part('finding-lines').replaceChildren(...view.findings.map(line => lineItem(line, pointAt)));
  showPiece(view);
  (side ? showOrders : showUmpire)(view);
}

for (const name of ['table', 'orders', 'umpire', 'findings']) {
  part(`tab-${name}`).onclick = () => {
    showProblem('');
    showScreen(name);
  };
}
part('problem').onclick = () => showProblem('');
showScreen('table');
follow(show).then(() => {
  part('screens').hidden = part('tabs').hidden = part('review-row').hidden = true;
});
