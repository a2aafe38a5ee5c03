// Drawing a page's cards. What they say, and what their buttons do, is the table's business.
import {dot, make} from './dom.js';

/**
 * @typedef {object} Hands
 * @property {(button: Part) => void} tap
 * @property {(name: string, value: string, fetches: boolean) => void} enter
 * @property {(files: File[]) => void} photograph
 */

/** @param {Page} page */
export const partsOf = page => [...page.cards.flatMap(card => card.rows.flatMap(row => row.parts)), ...page.footer];

/** @param {Part} part @param {Sheet} sheet @param {Hands} hands */
function drawButton(part, sheet, hands) {
  const typed = partsOf(/** @type {Page} */ (sheet.page)).some(each => each.is === 'field' && sheet.entered[each.id]);
  const words = [make('span', 'name', (typed && part.if_typed) || part.text)];
  if (part.detail) {
    words.push(make('span', 'detail', part.detail));
  }
  const button = make('button', `${part.look || ''} ${sheet.pressed.has(part.id) ? 'sending' : ''}`, ...words);
  if (part.on !== undefined) {
    button.setAttribute('aria-pressed', String(part.on));
  }
  button.onclick = () => hands.tap(part);
  return button;
}

/** @param {Part} part @param {Sheet} sheet @param {Hands} hands */
function drawField(part, sheet, hands) {
  const field = make('input', part.look || '');
  Object.assign(field, {inputMode: part.keys, placeholder: part.hint, autocomplete: 'off', maxLength: 200});
  field.value = sheet.entered[part.id] || '';
  field.oninput = event =>
    hands.enter(part.id, /** @type {HTMLInputElement} */ (event.target).value, Boolean(part.live));
  field.onkeydown = event => {
    const button = part.enters && partsOf(/** @type {Page} */ (sheet.page)).find(each => each.id === part.enters);
    if (event.key === 'Enter' && !event.repeat) {
      button ? hands.tap(button) : /** @type {HTMLElement} */ (event.target).blur();
    }
  };
  return field;
}

/** @param {Part} part @param {Hands} hands */
function drawSelect(part, hands) {
  const select = make('select', '', ...(part.options || []).map(each => new Option(each.name, each.id)));
  select.value = part.value || '';
  select.onchange = event => hands.enter(part.id, /** @type {HTMLSelectElement} */ (event.target).value, true);
  return select;
}

/** @param {Part} part @param {Hands} hands */
function drawCamera(part, hands) {
  const input = Object.assign(make('input', ''), {type: 'file', accept: 'image/*', multiple: !part.on});
  if (part.on) {
    input.setAttribute('capture', 'environment');
  }
  input.onchange = event => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    hands.photograph(Array.from(chooser.files || []));
    chooser.value = '';
  };
  return make('label', 'button', make('span', '', part.text), input);
}

/** @param {Part} part @param {Sheet} sheet @param {Hands} hands */
export function drawPart(part, sheet, hands) {
  const draw = {
    text: () => make('span', `text ${part.look}`, part.text),
    dot: () => dot(part.colour || ''),
    button: () => drawButton(part, sheet, hands),
    field: () => drawField(part, sheet, hands),
    select: () => drawSelect(part, hands),
    photo: () => Object.assign(make('img', 'photo'), {src: `data:image/jpeg;base64,${part.value}`}),
    camera: () => drawCamera(part, hands),
  };
  /** @type {HTMLElement} */
  const element = draw[part.is]();
  const label = part.label || (part.is === 'field' || part.is === 'select' ? part.text : '');
  if (label) {
    element.setAttribute('aria-label', label);
  }
  if (part.id) {
    element.dataset.key = part.id;
  }
  return element;
}

/** @param {Card} card @param {Sheet} sheet @param {Hands} hands */
export function drawCard(card, sheet, hands) {
  const rows = card.rows.map(row => {
    const element = make('div', row.look, ...row.parts.map(part => drawPart(part, sheet, hands)));
    const field = row.parts.find(part => part.is === 'field');
    if (field) {
      element.dataset.key = `row-${field.id}`;
    }
    // A tick's words are a part of it.
    if (row.parts[0].look === 'tick' && row.parts.slice(1).every(part => part.is === 'text')) {
      element.classList.add('ticks');
      element.onclick = event => /** @type {Element} */ (event.target).closest('button') || hands.tap(row.parts[0]);
    }
    return element;
  });
  const element = make('div', `card ${card.look}`, ...rows);
  element.dataset.key = `card-${card.id}`;
  return element;
}
