// What outlasts the tab. A browser may refuse to store anything, and the page then does without.

const seat = location.hash.slice(1);

/**
 * @template Value
 * @param {string} name
 * @param {Value} usual
 * @returns {Value}
 */
export function stored(name, usual) {
  try {
    return JSON.parse(localStorage.getItem(`${name} ${seat}`) || '');
  } catch (error) {
    return usual;
  }
}

/** @param {string} name @param {unknown} value */
export function store(name, value) {
  try {
    localStorage.setItem(`${name} ${seat}`, JSON.stringify(value));
  } catch (error) {
    return;
  }
}
