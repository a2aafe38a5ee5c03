// The link to the table. It keeps trying until it has an answer, so a phone that has slept catches up by itself.
import {part, showProblem} from './dom.js';

const key = location.hash.slice(1);
const outboxName = `outbox ${key}`;
/**
 * The changes that have no answer yet. They outlast a reload of the page.
 * @type {Change[]}
 */
let outbox = JSON.parse(sessionStorage.getItem(outboxName) || '[]');
/** @type {Promise<Answer>} */
let queue = Promise.resolve({});
let offline = false;
let refusal = '';
let sending = '';

function showState() {
  const unsent = outbox.length > 0 ? ' What you entered will be sent when it is back.' : '';
  part('link').textContent = refusal || (offline ? `No connection to the table. Trying again…${unsent}` : sending);
}

/** @param {number} milliseconds */
const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** @param {string} path @param {RequestInit} options @param {AbortController} stop @param {number} seconds */
async function attempt(path, options, stop, seconds) {
  const timer = setTimeout(() => stop.abort(), seconds * 1000);
  try {
    const headers = {...options.headers, Authorization: `Bearer ${key}`};
    const response = await fetch(path, {...options, headers, signal: stop.signal});
    if (response.status === 429) {
      throw new Error('too many requests');
    }
    return {status: response.status, body: await response.blob()};
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Blob} body */
export const parsed = body => new Response(body).json();

/**
 * Null if it is refused or does not come.
 * @param {string} path
 * @param {Record<string, string>} parameters
 */
export async function get(path, parameters) {
  try {
    const answer = await attempt(`/api/${path}?${new URLSearchParams(parameters)}`, {}, new AbortController(), 15);
    return answer.status === 200 ? answer.body : null;
  } catch (error) {
    return null;
  }
}

/**
 * The table does a change once, however often it comes.
 * @param {string} id
 * @param {string} path
 * @param {BodyInit} body
 * @param {string} failure Says what was not done, if it is refused.
 */
async function deliver(id, path, body, failure = '') {
  for (;;) {
    try {
      const options = {method: 'POST', headers: {'Idempotency-Key': id}, body};
      const answer = await attempt(`/api/${path}`, options, new AbortController(), body instanceof Blob ? 150 : 10);
      /** @type {Answer} */
      const outcome = await parsed(answer.body);
      if (outcome.error && !outcome.may_heed) {
        showProblem(`${failure} ${outcome.error}`.trim());
      }
      return outcome;
    } catch (error) {
      await pause(1000);
    }
  }
}

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** @param {Change} change */
function post(change) {
  sessionStorage.setItem(outboxName, JSON.stringify(outbox));
  setTimeout(() => {
    sending = outbox.includes(change) ? 'Sending…' : sending;
    showState();
  }, 400);
  queue = queue.then(async () => {
    const outcome = outbox.includes(change) ? await deliver(change.id, change.path, change.body, change.failure) : {};
    // A player who said "ready" did not know that this would be refused.
    outbox = outbox.filter(each => each !== change && !(outcome.error && each.path === 'ready'));
    sessionStorage.setItem(outboxName, JSON.stringify(outbox));
    sending = '';
    showState();
    return outcome;
  });
  return queue;
}

/**
 * Sends changes in the order in which they were made.
 * @param {string} path
 * @param {object} body
 */
export function send(path, body, failure = '') {
  const change = {id: newId(), path, body: JSON.stringify(body), failure};
  outbox.push(change);
  showProblem('');
  return post(change);
}

/**
 * The bodies of the changes of one kind that have no answer yet.
 * @param {string} path
 */
export const unsent = path => outbox.filter(each => each.path === path).map(each => JSON.parse(each.body));

/** @param {File} file */
export async function sendPhotograph(file) {
  if (file.size > 100e6) {
    showProblem('That photograph is past the limit of 100 MB.');
    return;
  }
  sending = 'Sending the photograph, and looking for its markers…';
  showState();
  await deliver(newId(), 'photograph', file);
  sending = '';
  showState();
}

/**
 * Calls `show` with the view, and with each new one, until the code is turned away.
 * @param {(view: View) => void} show
 */
export async function follow(show) {
  let revision = 0;
  let stop = new AbortController();
  // A request that was open while the phone slept may never be answered.
  document.addEventListener('visibilitychange', () => document.hidden || stop.abort());
  window.addEventListener('online', () => stop.abort());
  window.addEventListener('hashchange', () => location.reload());
  outbox.forEach(post);
  while (!refusal) {
    stop = new AbortController();
    const answer = await attempt(`/api/view?after=${offline ? 0 : revision}`, {}, stop, 30).catch(() => null);
    const view = answer && await parsed(answer.body);
    offline = !answer || answer.status !== 200;
    if (answer && answer.status === 401) {
      refusal = key ? view.error : 'Scan your code in the umpire’s Share Table to join.';
    } else if (!offline) {
      revision = view.revision;
      show(view);
    }
    showState();
    await pause(offline ? 1000 : 0);
  }
}
