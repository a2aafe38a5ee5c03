// Making the page's elements. Whatever people have named goes in as text, and never as markup.

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A field of any kind, or a button.
 * @param {string} id
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.dir = 'auto';
  element.append(...children);
  return element;
}

/** @param {Line} line @param {(pieces: string[]) => void} [onTap] */
export function lineItem(line, onTap) {
  const item = make('li', line.severity, line.text);
  if (onTap && line.pieces.length > 0) {
    item.onclick = () => onTap(line.pieces);
  }
  return item;
}

/**
 * Shows a problem until it or a tab is tapped, or the next change is sent.
 * @param {string} text
 */
export function showProblem(text) {
  part('problem').textContent = text;
  part('problem').hidden = text === '';
}

/** @param {string} name */
export function showScreen(name) {
  for (const each of ['table', 'orders', 'umpire', 'findings']) {
    part(each).hidden = each !== name;
    part(`tab-${each}`).setAttribute('aria-current', String(each === name));
  }
}
