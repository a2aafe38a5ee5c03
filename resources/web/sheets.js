// The pages that are open: one for each tab, and any that have been opened over it.
import {drawCard, drawPart, partsOf} from './cards.js';
import {part, update} from './dom.js';
import {get, send, sendPhotograph} from './link.js';
import {clearNotices} from './notices.js';
import {showPage} from './table.js';

/** @param {Entries} name @returns {Sheet} */
const newSheet = name => ({name, entered: {}, page: null, asked: 0, pressed: new Set()});

const turnSheet = newSheet({});
/** @type {Record<string, Sheet>} */
const tabs = {
  'play': turnSheet, 'table': turnSheet, 'to-do': newSheet({page: 'to-do'}), 'more': newSheet({page: 'more'}),
};
let tab = 'play';
/** @type {Sheet[]} */
let opened = [];
/** How many entries of the browser's history are ours, for Back to use up. */
let pushed = 0;
/**
 * Pages that were fetched beforehand, for when the network is lost.
 * @type {Map<string, Page | null>}
 */
const ahead = new Map();
/** @type {{sheet: Sheet | null, topic: string}} */
let drawn = {sheet: null, topic: ''};
let fetches = 0;
let settling = 0;

const top = () => opened[opened.length - 1] || tabs[tab];
/** @param {Sheet} sheet */
const entriesOf = sheet => ({...sheet.name, ...sheet.entered});
/** @param {Entries} entries */
export const fetchPage = entries => get('page', {entries: JSON.stringify(entries)});

function showScrolling() {
  const cards = part('cards');
  part('below').hidden = cards.scrollTop + cards.clientHeight > cards.scrollHeight - 12;
}

/** The results that come before the question are scrolled away, as far as it takes to show it. */
function scrollToQuestion() {
  const cards = part('cards');
  cards.scrollTop = 0;
  const boxes = Array.from(cards.querySelectorAll('.current, .needed'), card => card.getBoundingClientRect());
  if (boxes.length > 0 && opened.length === 0) {
    const room = cards.getBoundingClientRect();
    cards.scrollTop = Math.min(boxes[0].top - room.top, boxes[boxes.length - 1].bottom + 26 - room.bottom);
  }
}

/** A tap that was meant for what was there a moment ago must not land on what has taken its place. */
function settle() {
  part('sheet').classList.add('settling');
  clearTimeout(settling);
  settling = setTimeout(() => part('sheet').classList.remove('settling'), 300);
  scrollToQuestion();
}

function draw() {
  const sheet = top();
  const page = sheet.page;
  Object.keys(tabs).forEach(name => part(`tab-${name}`).setAttribute('aria-current', String(name === tab)));
  part('sheet').setAttribute('aria-busy', String(fetches > 0 || sheet.pressed.size > 0 || !page));
  part('close').hidden = opened.length === 0;
  part('tabs').classList.toggle('covered', opened.length > 0);
  const isTab = opened.length === 0;
  const layout = isTab && tab === 'table' ? 'only-table' : isTab && tab === 'play' ? 'playing' : '';
  if (page || isTab) {
    part('screen').className = page && page.on_table && layout !== 'only-table' ? 'with-table' : layout;
  }
  part('title').textContent = page ? page.title : '…';
  update(part('cards'), page ? page.cards.map(card => drawCard(card, sheet, hands)) : []);
  update(part('footer'), page ? page.footer.map(each => drawPart(each, sheet, hands)) : []);
  if (page && (drawn.sheet !== sheet || drawn.topic !== page.topic)) {
    drawn = {sheet, topic: page.topic};
    settle();
  }
  showScrolling();
}

/** @param {Page} page */
async function fetchAhead(page) {
  for (const button of partsOf(page)) {
    const name = JSON.stringify(button.opens);
    if (button.ahead && button.opens && !ahead.has(name)) {
      ahead.set(name, null);
      const answer = await fetchPage(button.opens);
      ahead.set(name, answer && answer.status === 200 ? answer.body : null);
    }
  }
}

/** Fetches the page that is on show. One that the game has left behind is closed, or loses what was entered on it. */
export async function refresh() {
  const sheet = top();
  const asked = ++sheet.asked;
  ++fetches;
  draw();
  const answer = await fetchPage(entriesOf(sheet));
  --fetches;
  const [was, now] = [sheet.page, answer && answer.status === 200 ? /** @type {Page} */ (answer.body) : null];
  const isPast = was && now && was.topic !== '' && was.topic !== now.topic;
  if (asked !== sheet.asked || sheet !== top()) {
    draw();
  } else if (opened.length > 0 && (isPast || (answer && !now))) {
    opened.pop();
    await refresh();
  } else if (isPast && Object.keys(sheet.entered).length > 0) {
    sheet.entered = {};
    await refresh();
  } else {
    sheet.page = now || was || ahead.get(JSON.stringify(sheet.name)) || null;
    draw();
    if (isPast) {
      ahead.clear();
    }
    if (sheet.page) {
      showPage(sheet.page, entriesOf(sheet), opened.length > 0);
      now && fetchAhead(now);
    }
  }
}

/** Lets Back undo each step away from the first tab, before it leaves the page. */
function noteHistory() {
  clearNotices();
  for (; pushed < opened.length + (tab === 'play' ? 0 : 1); ++pushed) {
    history.pushState(null, '');
  }
  return refresh();
}

/** @param {Entries} name */
export function open(name, replaces = false) {
  opened = [...(replaces ? opened.slice(0, -1) : opened), newSheet(name)];
  noteHistory();
}

/** @param {string} name */
export function showTab(name) {
  [tab, opened] = [name, []];
  return noteHistory();
}

/**
 * A tap on the table goes to the page that asks for one. Otherwise it opens the piece, or closes the last.
 * @param {Point} point
 * @param {Piece | null} piece
 */
export function tapTable(point, piece) {
  const sheet = top();
  const isOverTable = opened.length > 0 && Boolean(sheet.page && sheet.page.on_table);
  if (sheet.page && sheet.page.takes_taps) {
    Object.assign(sheet.entered, {tapped: piece ? piece.id : '', x: point.x.toFixed(1), y: point.y.toFixed(1)});
    refresh();
  } else if (piece) {
    open({page: 'piece', id: piece.id}, isOverTable);
  } else if (isOverTable) {
    opened.pop();
    refresh();
  }
}

/** @param {Part} button @param {Sheet} sheet */
async function press(button, sheet) {
  const words = button.label || (Object.keys(sheet.entered).length > 0 && button.if_typed) || button.text;
  const name = opened.length > 0 && sheet.page ? `${sheet.page.title}, ${words}` : words;
  const body = button.reviews || {entries: entriesOf(sheet), button: button.id, point: button.point};
  sheet.pressed.add(button.id);
  draw();
  const answer = await send(button.reviews ? 'review' : 'press', body, name, button.if_all_well);
  if (!answer.error) {
    sheet.entered = {};
    turnSheet.entered = {};
    opened = button.stays || !opened.includes(sheet) ? opened : [];
  }
  await refresh();
  sheet.pressed.delete(button.id);
  draw();
  // What the answer has added to its card, such as an order's distance, comes into view.
  const current = part('cards').querySelector('.current');
  if (button.stays && sheet === top() && opened.length > 0 && current) {
    const below = current.getBoundingClientRect().bottom + 26 - part('cards').getBoundingClientRect().bottom;
    part('cards').scrollTop += Math.max(0, below);
  }
}

/** @type {import('./cards.js').Hands} */
const hands = {
  tap(button) {
    const sheet = top();
    if (button.sets) {
      Object.assign(sheet.entered, button.sets);
      refresh();
    } else if (button.opens) {
      open(button.opens, button.replaces);
    } else if (!sheet.pressed.has(button.id)) {
      press(button, sheet);
    }
  },
  enter(name, value, isLive) {
    top().entered[name] = value;
    isLive ? refresh() : draw();
  },
  async photograph(files) {
    for (const file of files) {
      if (!await sendPhotograph(file)) {
        return;
      }
    }
    showTab('play');
  },
};

window.addEventListener('popstate', () => {
  if (pushed === 0) {
    return;
  }
  --pushed;
  if (opened.pop()) {
    refresh();
  } else if (tab === 'play') {
    history.back();
  } else {
    showTab('play');
  }
});
part('close').onclick = () => {
  opened.pop();
  refresh();
};
document.addEventListener('overruled', () => showTab(tab));
matchMedia('(orientation: landscape)').onchange = () => requestAnimationFrame(scrollToQuestion);
part('cards').onscroll = showScrolling;
new ResizeObserver(showScrolling).observe(part('cards'));
