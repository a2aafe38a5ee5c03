// Refusals and notes. Each has a line of its own, so none hides another.
import {make, part} from './dom.js';

/**
 * A refusal stays until it is dismissed, or the player turns to something else. A note goes by itself too.
 * @param {string} text
 * @param {boolean} isRefusal
 * @param {() => void} [overrule]
 */
export function notify(text, isRefusal, overrule) {
  const notice = make('div', isRefusal ? 'notice refusal' : 'notice', make('span', '', text));
  if (overrule) {
    const button = notice.appendChild(make('button', '', 'Overrule'));
    button.onclick = overrule;
  }
  const dismiss = notice.appendChild(make('button', '', '✕'));
  dismiss.setAttribute('aria-label', 'Dismiss');
  dismiss.onclick = () => notice.remove();
  notice.dataset.since = String(performance.now());
  Array.from(part('notices').children).filter(each => each.textContent === notice.textContent)
    .forEach(each => each.remove());
  part('notices').append(notice);
  if (!isRefusal) {
    setTimeout(() => notice.remove(), 5000 + 50 * text.length);
  }
}

/** Takes away those that have been on show for long enough to be read. */
export function clearNotices(milliseconds = 1500) {
  for (const notice of /** @type {HTMLElement[]} */ (Array.from(part('notices').children))) {
    if (performance.now() - Number(notice.dataset.since) >= milliseconds) {
      notice.remove();
    }
  }
}
