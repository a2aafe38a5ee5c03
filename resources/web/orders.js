// A player's orders. The page offers what the table lists, and the table judges what is sent.
import {field, make, part, showScreen} from './dom.js';
import {get, parsed, send, unsent} from './link.js';

/** @type {View} */
let view;
/**
 * The units that the next order is for.
 * @type {Set<string>}
 */
let chosen = new Set();
/**
 * An order whose details are being asked for.
 * @type {OrderChoice | null}
 */
let pending = null;

/** @param {string | null} order */
const nameOf = order => (view.order_choices.find(choice => choice.id === order) || {name: 'No order'}).name;

/** Each with any order that is still on its way. */
function ownUnits() {
  const given = unsent('actions').flatMap(body => body.actions).reverse();
  return view.units.filter(unit => unit.side === view.you && unit.outline.length > 0).map(unit => {
    const last = given.find(action => action.ids.includes(unit.id));
    return last ? {...unit, orders_text: `${nameOf(last.order)} (sending…)`, forecast: '', needs_order: false} : unit;
  });
}

/** As the player last said, whether or not the table has heard. */
const isReady = () => [view.ready.length > 0, ...unsent('ready').map(body => body.ready)].pop();

/** Those who need an order or, if none does, all who may have one. */
function theRest() {
  const open = ownUnits().filter(unit => unit.takes_order);
  return open.some(unit => unit.needs_order) ? open.filter(unit => unit.needs_order) : open;
}

/**
 * A line that ticks some units.
 * @param {string} className
 * @param {Unit[]} units
 * @param {...Node} children
 */
function tickRow(className, units, ...children) {
  const open = units.filter(unit => unit.takes_order);
  const box = make('input', '');
  box.type = 'checkbox';
  box.disabled = open.length === 0;
  box.checked = open.length > 0 && open.every(unit => chosen.has(unit.id));
  box.onchange = () => {
    open.forEach(unit => box.checked ? chosen.add(unit.id) : chosen.delete(unit.id));
    showOrders(view);
  };
  return make('label', className, box, ...children);
}

/** @param {Unit} unit */
function unitRows(unit) {
  const [className, order] = unit.needs_order ? ['order wanted', 'needs an order'] : ['order', unit.orders_text];
  const row = tickRow('unit', [unit], make('span', '', unit.name), make('span', className, order));
  return unit.forecast ? [row, make('p', 'forecast', unit.forecast)] : [row];
}

function showUnits() {
  const brigades = [...view.characters.map(each => [each.id, `${each.name}’s brigade`]), ['', 'In no brigade']];
  const own = ownUnits();
  part('units').replaceChildren(...brigades.flatMap(([id, name]) => {
    const units = own.filter(unit => unit.brigade === id);
    return units.length > 0 ? [tickRow('brigade', units, make('span', '', name)), ...units.flatMap(unitRows)] : [];
  }));
}

/** @param {string[]} ids */
function whomOf(ids) {
  const first = view.units.find(unit => unit.id === ids[0]);
  return ids.length === 1 && first ? first.name : `${ids.length} units`;
}

/** @param {string | null} order @param {object} details */
async function give(order, details) {
  const ids = [...chosen];
  const asked = pending;
  const actions = [{do: 'order', ids, order, add: order !== null && field('then').checked, ...details}];
  const answer = send('actions', {moment: view.moment, actions}, `Not given: ${nameOf(order)}, to ${whomOf(ids)}.`);
  [chosen, pending, field('then').checked] = [new Set(), null, false];
  showOrders(view);
  if ((await answer).error && chosen.size === 0) {
    [chosen, pending] = [new Set(ids), asked];
  }
  showOrders(view);
}

/** @param {string} id @param {Named[]} options */
function offer(id, options) {
  part(id).replaceChildren(...options.map(each => new Option(each.name, each.id)));
}

/**
 * The enemy's units, with the nearest first if that is known.
 * @param {Named[]} foes
 */
function offerTargets(foes) {
  const enemies = view.units.filter(unit => unit.side !== view.you && unit.outline.length > 0);
  const near = foes.filter(foe => enemies.some(unit => unit.id === foe.id));
  const far = enemies.filter(unit => !near.some(foe => foe.id === unit.id));
  offer('target', [{id: '', name: 'the nearest that they may'}, ...near, ...far]);
}

/** @param {OrderChoice} choice */
async function pick(choice) {
  if (!choice.takes) {
    give(choice.id, {});
    return;
  }
  pending = choice;
  for (const detail of ['distance', 'degrees', 'formation', 'target']) {
    part(`${detail}-row`).hidden = detail !== choice.takes;
  }
  field('distance').value = '';
  part('distance-label').textContent = `Distance (${view.unit})`;
  offer('formation', view.formations);
  offerTargets([]);
  showOrders(view);
  const [id] = chosen;
  const body = choice.takes === 'target' && chosen.size === 1 && await get('piece', {id});
  if (body && chosen.has(id) && field('target').value === '') {
    offerTargets((await parsed(body)).foes);
  }
}

/** @param {string} takes */
function detailsOf(takes) {
  const value = field(takes).value.trim();
  if (takes === 'degrees') {
    return {degrees: Number(value) * Number(field('way').value)};
  }
  const isBareNumber = takes === 'distance' && /\d$/.test(value);
  return value === '' ? {} : {[takes]: isBareNumber ? `${value} ${view.unit}` : value};
}

function showSheet() {
  const units = ownUnits().filter(unit => chosen.has(unit.id));
  pending = units.length > 0 ? pending : null;
  part('order-sheet').hidden = units.length === 0;
  part('order-title').textContent = `${pending ? pending.name : 'Order'}: ${whomOf([...chosen])}`;
  part('order-detail').hidden = !pending;
  part('order-choices').hidden = Boolean(pending);
  part('then-row').hidden = Boolean(pending) || !units.some(unit => unit.orders_text);
  const buttons = view.order_choices.map(choice => {
    const button = make('button', '', choice.name);
    button.onclick = () => pick(choice);
    return button;
  });
  const none = make('button', '', 'No order');
  none.hidden = !units.some(unit => unit.orders_text);
  none.onclick = () => give(null, {});
  part('order-choices').replaceChildren(...buttons, none);
}

/** @param {View} latest */
export function showOrders(latest) {
  view = latest;
  chosen = new Set(ownUnits().filter(unit => unit.takes_order && chosen.has(unit.id)).map(unit => unit.id));
  const ready = isReady();
  const wanting = ownUnits().filter(unit => unit.needs_order).length;
  const closed = theRest().length === 0;
  const hint = ready ? 'You are ready. Another order, or another tap, takes that back.'
    : 'Tick units, and choose their order.';
  part('orders-hint').textContent = closed ? 'No orders can be given at this point of the battle.' : hint;
  part('tab-orders').textContent = wanting > 0 && !ready ? `Orders (${wanting})` : 'Orders';
  const tick = wanting > 0 ? `Tick the ${wanting} left` : 'Tick all';
  part('choose-rest').textContent = chosen.size > 0 ? 'Untick all' : tick;
  field('choose-rest').disabled = field('ready').disabled = closed;
  part('ready').textContent = ready ? `${unsent('ready').length > 0 ? '…' : '✓'} Ready` : 'Ready';
  part('ready').classList.toggle('main', !ready && wanting === 0 && !closed);
  showUnits();
  showSheet();
}

/** @param {string} id */
export function chooseForOrder(id) {
  [chosen, pending] = [new Set([id]), null];
  showScreen('orders');
  showOrders(view);
}

part('choose-rest').onclick = () => {
  chosen = new Set(chosen.size > 0 ? [] : theRest().map(unit => unit.id));
  showOrders(view);
};
part('ready').onclick = () => {
  send('ready', {moment: view.moment, ready: !isReady()}).then(() => showOrders(view));
  showOrders(view);
};
part('order-back').onclick = () => {
  pending = null;
  showOrders(view);
};
part('order-detail').onsubmit = event => {
  event.preventDefault();
  if (pending) {
    give(pending.id, detailsOf(pending.takes));
  }
};
