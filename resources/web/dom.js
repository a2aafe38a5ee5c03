// Making the page's elements. Whatever people have named goes in as text, and never as markup.

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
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
  if (tag === 'span') {
    element.dir = 'auto';
  }
  element.append(...children);
  return element;
}

/** @param {string} colour */
export function dot(colour) {
  const square = make('i', 'dot');
  square.style.background = colour;
  square.hidden = colour === '';
  return square;
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function copyOnto(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === 'style') {
      old.style.cssText = fresh.style.cssText;
    } else if (value === null) {
      old.removeAttribute(name);
    } else if (old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
  const {onclick, oninput, onchange, onkeydown} = fresh;
  Object.assign(old, {onclick, oninput, onchange, onkeydown});
  const [field, value] = [/** @type {HTMLInputElement} */ (old), /** @type {HTMLInputElement} */ (fresh).value];
  if (fresh.children.length > 0) {
    update(old, /** @type {HTMLElement[]} */ (Array.from(fresh.children)));
  } else if (old.textContent !== fresh.textContent) {
    old.textContent = fresh.textContent;
  }
  if (old.matches('select, input:not([type=file])') && field.value !== value) {
    field.value = value;
  }
}

/**
 * Gives an element these children. Those that it has already are changed in place, so that a field keeps the keyboard
 * and a button keeps the finger that is on it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function update(parent, children) {
  children.forEach((fresh, place) => {
    const rest = /** @type {HTMLElement[]} */ (Array.from(parent.children).slice(place));
    const at = rest.findIndex(each => each.tagName === fresh.tagName && each.dataset.key === fresh.dataset.key);
    if (at < 0) {
      parent.insertBefore(fresh, rest[0] || null);
    } else {
      rest.slice(0, at).forEach(each => each.remove());
      copyOnto(rest[at], fresh);
    }
  });
  Array.from(parent.children).slice(children.length).forEach(each => each.remove());
}

/** Has the second half of a double tap land on nothing, whatever has come under the finger meanwhile. */
export function guardAgainstDoubleTaps() {
  let timer = 0;
  document.addEventListener('click', event => {
    const button = /** @type {Element} */ (event.target).closest('button, .ticks');
    if (button && event.detail > 0 && !button.closest('#tools')) {
      Object.assign(part('shield').style, {left: `${event.clientX}px`, top: `${event.clientY}px`});
      part('shield').hidden = false;
      clearTimeout(timer);
      timer = setTimeout(() => part('shield').hidden = true, 450);
    }
  }, true);
}
