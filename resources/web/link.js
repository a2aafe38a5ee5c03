// The link to the table. It keeps trying until it has an answer, so a phone that has slept catches up by itself.
import {part} from './dom.js';
import {clearNotices, notify} from './notices.js';
import {store, stored} from './store.js';

const key = location.hash.slice(1);
/**
 * The changes that have no answer yet. They outlast the tab.
 * @type {Change[]}
 */
let outbox = stored('outbox', []);
/** @type {Promise<Answer>} */
let queue = Promise.resolve({});
let offline = false;
let refusal = '';
/** @type {AbortController | null} */
let photograph = null;

function showState() {
  const unsent = outbox.length > 0 ? `\nTo be sent: ${outbox.map(each => each.name).join('; ')}` : '';
  const busy = photograph ? 'Sending the photograph, and looking for its markers…' : '';
  part('link-text').textContent = refusal || busy || (offline ? `No connection. Trying again…${unsent}` : '');
  part('link').hidden = part('link-text').textContent === '';
  part('cancel').hidden = !photograph;
}

/** @param {number} milliseconds */
const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** @param {string} path @param {RequestInit} options @param {number} seconds */
async function attempt(path, options, seconds, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), seconds * 1000);
  try {
    const headers = {...options.headers, Authorization: `Bearer ${key}`};
    const response = await fetch(`/api/${path}`, {...options, headers, signal: stop.signal});
    if (response.status === 429) {
      throw new Error('too many requests');
    }
    const isPicture = response.headers.get('Content-Type') === 'image/jpeg';
    const body = await (isPicture ? response.blob() : response.json());
    return {status: response.status, headers: response.headers, body};
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Null if no answer comes.
 * @param {string} path
 * @param {Record<string, string>} parameters
 */
export function get(path, parameters) {
  return attempt(`${path}?${new URLSearchParams(parameters)}`, {}, 10).catch(() => null);
}

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * The table does a change once, however often it comes.
 * @param {Change} change
 * @returns {Promise<Answer>}
 */
async function deliver(change) {
  const options = {method: 'POST', headers: {'Idempotency-Key': change.id}, body: JSON.stringify(change.body)};
  for (;;) {
    const answer = await attempt(change.path, options, 15).catch(() => null);
    if (answer) {
      return answer.body;
    }
    await pause(700);
  }
}

/**
 * A refusal that is late says which change it is of.
 * @param {Change} change
 * @param {Answer} answer
 */
function report(change, answer) {
  const overrule = async () => {
    clearNotices(0);
    if (!(await send(change.path, {...change.body, overrule: true}, change.name)).error) {
      document.dispatchEvent(new Event('overruled'));
    }
  };
  if (answer.error) {
    const text = Date.now() - change.made < 1000 ? answer.error : `${change.name}: ${answer.error}`;
    notify(text, true, answer.may_overrule ? overrule : undefined);
  } else if (answer.note) {
    notify(answer.note, false);
  }
}

/** @param {Change} change */
function post(change) {
  queue = queue.then(async () => {
    const answer = outbox.includes(change) ? await deliver(change) : {error: 'Not sent, because of that refusal.'};
    // A player who said "ready" did not know that this would be refused.
    outbox = outbox.filter(each => each !== change && !(answer.error && each.if_all_well));
    store('outbox', outbox);
    report(change, answer);
    showState();
    return answer;
  });
  return queue;
}

/**
 * Sends changes in the order in which they were made, and tells the player of any refusal.
 * @param {string} path
 * @param {object} body
 * @param {string} name Says which change a refusal is of.
 */
export function send(path, body, name, ifAllWell = false) {
  const change = {id: newId(), path, body, name, made: offline ? 0 : Date.now(), if_all_well: ifAllWell};
  outbox.push(change);
  store('outbox', outbox);
  clearNotices();
  showState();
  return post(change);
}

/**
 * It is tried three times, unless it is cancelled. Answers whether it arrived.
 * @param {File} file
 */
export async function sendPhotograph(file) {
  if (file.size > 100e6) {
    notify('That photograph is past the limit of 100 MB.', true);
    return false;
  }
  const options = {method: 'POST', headers: {'Idempotency-Key': newId()}};
  clearNotices(0);
  let cancelled = false;
  let answer = null;
  part('cancel').onclick = () => {
    cancelled = true;
    photograph && photograph.abort();
  };
  // Android can fail for ever to send a file that has not been read first.
  const body = await file.arrayBuffer().catch(() => null);
  for (let tries = 0; body && !answer && !cancelled && tries < 3; ++tries) {
    photograph = new AbortController();
    showState();
    answer = await attempt('photograph', {...options, body}, 150, photograph).catch(() => null);
    await pause(answer || cancelled ? 0 : 1000);
  }
  photograph = null;
  showState();
  const unsent = body ? 'The photograph could not be sent. Check the Wi-Fi, and try again.' : 'It could not be read.';
  const error = answer ? answer.body.error : unsent;
  if (error && !cancelled) {
    notify(error, true);
  }
  return !error;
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
  window.addEventListener('offline', () => stop.abort());
  window.addEventListener('hashchange', () => location.reload());
  outbox.forEach(change => post(Object.assign(change, {made: 0})));
  while (!refusal) {
    stop = new AbortController();
    const answer = await attempt(`view?after=${revision}`, {}, 30, stop).catch(() => null);
    // A request that this page broke off is tried again at once, before anything is said.
    offline = answer ? answer.status !== 200 : offline || revision === 0 || !stop.signal.aborted;
    if (answer && answer.status === 401) {
      refusal = key ? answer.body.error : 'To join, scan your code in Share Table on the computer.';
    } else if (answer && !offline && answer.body.revision !== revision) {
      show(answer.body);
    }
    revision = answer && !offline ? answer.body.revision : 0;
    showState();
    await pause(offline ? 700 : 0);
  }
}
