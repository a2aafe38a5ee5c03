// A player's orders. The page offers what the table lists, and the table judges what is sent.
import {field, make, part, showScreen} from './dom.js';
import {send} from './link.js';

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

const ownUnits = () => view.units.filter(unit => unit.side === view.you && unit.outline.length > 0);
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
function unitRow(unit) {
  const [className, order] = unit.needs_order ? ['order wanted', 'needs an order'] : ['order', unit.orders_text];
  return tickRow('unit', [unit], make('span', '', unit.name), make('span', className, order));
}

function showUnits() {
  const brigades = [...view.characters.map(each => [each.id, `${each.name}’s brigade`]), ['', 'In no brigade']];
  part('units').replaceChildren(...brigades.flatMap(([id, name]) => {
    const units = ownUnits().filter(unit => unit.brigade === id);
    return units.length > 0 ? [tickRow('brigade', units, make('span', '', name)), ...units.map(unitRow)] : [];
  }));
}

/** @param {string | null} order @param {object} details */
async function give(order, details) {
  const ids = [...chosen];
  const add = order !== null && field('then').checked;
  [chosen, pending, field('then').checked] = [new Set(), null, false];
  showOrders(view);
  const {error} = await send('actions', {moment: view.moment, actions: [{do: 'order', ids, order, add, ...details}]});
  if (error && chosen.size === 0) {
    chosen = new Set(ids);
    showOrders(view);
  }
}

/** @param {string} id @param {Named[]} options */
function offer(id, options) {
  part(id).replaceChildren(...options.map(each => new Option(each.name, each.id)));
}

/** @param {OrderChoice} choice */
function pick(choice) {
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
  const enemies = view.units.filter(unit => unit.side !== view.you && unit.outline.length > 0);
  offer('target', [{id: '', name: 'the nearest that they may'}, ...enemies]);
  showOrders(view);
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
  const whom = units.length === 1 ? units[0].name : `${units.length} units`;
  pending = units.length > 0 ? pending : null;
  part('order-sheet').hidden = units.length === 0;
  part('order-title').textContent = `${pending ? pending.name : 'Order'}: ${whom}`;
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
  const ready = view.ready.length > 0;
  const wanting = ownUnits().filter(unit => unit.needs_order).length;
  const closed = theRest().length === 0;
  const hint = ready ? 'You are ready. Giving another order takes that back.' : 'Tick units, and choose their order.';
  part('orders-hint').textContent = closed ? 'No orders can be given at this point of the battle.' : hint;
  part('tab-orders').textContent = wanting > 0 && !ready ? `Orders (${wanting})` : 'Orders';
  const tick = wanting > 0 ? `Tick the ${wanting} left` : 'Tick all';
  part('choose-rest').textContent = chosen.size > 0 ? 'Untick all' : tick;
  field('choose-rest').disabled = closed;
  part('ready').textContent = ready ? '✓ Ready. Undo' : 'Ready';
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
part('ready').onclick = () => send('ready', {moment: view.moment, ready: view.ready.length === 0});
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
