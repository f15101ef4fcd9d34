// A whole interface on the table, with no framework. It knows no rule: it draws a screen, and sends
// what is pressed. Run `npx vite examples/page` and, to invite a friend,
// `battleship web --allow-origin http://localhost:5173`. Rules can be given as ?rules=duel or ?rules={"turn":"volley"}.
import { Rules } from 'battleship-engine';
import {
  describeContact,
  describeEnd,
  describeNews,
  describeOther,
  describeTurn,
  marksOf,
  openTable,
} from 'battleship-engine/table';

const SYMBOLS = { clear: '-', ship: '■', miss: 'o', hit: 'X', sunk: '#' };

const [lobby, problem, main] = ['header', '[role=alert]', 'main'].map((part) =>
  document.querySelector(part),
);
let table;

lobby.addEventListener('submit', (event) => {
  event.preventDefault();
  const [name, server, link] = ['name', 'server', 'link'].map((id) =>
    document.getElementById(id).value.trim(),
  );
  const given = new URLSearchParams(location.search).get('rules') ?? 'classic';
  const rules = given.startsWith('{') ? JSON.parse(given) : given;
  const own = name || undefined;
  const sources = {
    here: { rules, names: { p1: own } },
    computer: { rules, names: { p1: own }, computer: 'hard' },
    invite: { server, rules, name: own },
    join: { link, name: own, saved: localStorage.getItem(keyOf(link)) },
  };
  start(sources[event.submitter.value]);
});

if (sessionStorage.match) start({ saved: sessionStorage.match });

async function start(source) {
  lobby.hidden = true;
  try {
    table = await openTable(source);
    table.subscribe(draw);
    // A tab keeps its match through a reload, and the browser keeps the seat in each match.
    table.subscribe(() => (sessionStorage.match = table.save()));
    const link = source.link ?? table.getSnapshot().invitation;
    if (link) localStorage.setItem(keyOf(link), table.save());
  } catch (error) {
    problem.textContent = error.message;
    lobby.hidden = false;
  }
}

/** A link can be pasted with more around it, such as a full stop, so a seat is kept by its match's id. */
function keyOf(link) {
  return /match(?:=|%3d)([\w-]+)/.exec(link.toLowerCase().replace(/\s/g, ''))?.[1] ?? link;
}

function leave() {
  const { kind, seats } = table.getSnapshot();
  const isPlaying = kind !== 'result' && Object.values(seats).includes('here');
  if (isPlaying && !confirm('Leave this match before it is over?')) return;
  table.stop();
  sessionStorage.removeItem('match');
  problem.replaceChildren();
  main.replaceChildren();
  lobby.hidden = false;
}

function draw(screen) {
  const [heading, ...buttons] = questionOf(screen);
  const isCurtain = ['handOver', 'curtain'].includes(screen.kind);
  const owners = screen.kind === 'placing' ? [screen.player] : isCurtain ? [] : ['p1', 'p2'];
  const news = describeNews(screen).map(({ text }) => text);
  const focused = document.activeElement.id;

  problem.textContent = screen.refusal?.message ?? describeContact(screen) ?? '';
  main.replaceChildren(
    element('h1', {}, heading),
    element('p', { role: 'status' }, [...news, describeOther(screen) ?? ''].join(' ')),
    screen.invitation
      ? element(
          'label',
          {},
          'Send this link. Your friend pastes it under Link, in this same page:',
          element('output', {}, screen.invitation),
        )
      : '',
    ...owners.map((owner) => grid(screen, owner)),
    element(
      'p',
      {},
      ...buttons.filter(Boolean).map(([label, input]) => button(label, input, { id: label })),
      screen.may.resign && screen.kind !== 'resigning' ? button('Resign', { type: 'RESIGN' }) : '',
      element('button', { onclick: leave }, 'Leave'),
    ),
  );
  document.getElementById(focused)?.focus();
}

/** What a screen says, and the answers that it takes. */
function questionOf(screen) {
  const { kind, view, player, may } = screen;
  const { name } = view.players[player];
  const [go, back] = [
    ['Continue', { type: 'CONTINUE' }],
    ['Back', { type: 'BACK' }],
  ];
  switch (kind) {
    case 'placing':
      return [
        `${name}, place your fleet (${screen.draft.orientation})`,
        ...['Rotate', 'Undo', 'Random', 'Ready'].map((step) => [
          step,
          { type: `PLACING.${step.toUpperCase()}` },
        ]),
      ];
    case 'handOver':
      return [`Pass the device to ${name}`, go];
    case 'curtain':
      return [`For ${name}'s eyes only`, go, back];
    case 'peeking':
      return [`${name}'s fleet`, back];
    case 'resigning':
      return [screen.invitation ? 'Withdraw the invitation?' : `${name}, give up?`, go, back];
    case 'landing':
      return ['A shot lands'];
    case 'result':
      return [describeEnd(screen).join(' '), may.rematch && ['Rematch', { type: 'REMATCH' }]];
    default:
      return [
        describeTurn(screen),
        screen.marked.length > 0 && !screen.isBusy && ['Fire the volley', { type: 'FIRE_VOLLEY' }],
        may.peek && ['See my fleet', { type: 'PEEK', player }],
      ];
  }
}

function grid(screen, owner) {
  const { rules, players } = screen.view;
  const isPlacing = screen.kind === 'placing';
  const isOpen = isPlacing || (screen.kind === 'aiming' && owner === screen.target);
  const aimed = [screen.aim ?? [], screen.marked].flat().map((at) => Rules.formatCell(rules, at));

  const rows = marksOf(rules, players[owner]).map((marks, row) =>
    marks.map((mark, column) => {
      const at = { row, column };
      const cell = Rules.formatCell(rules, at);
      const input = isPlacing ? { type: 'PLACING.CHOOSE', at } : { type: 'AIM', target: at };
      const symbol = owner === screen.target && aimed.includes(cell) ? '+' : SYMBOLS[mark];
      const properties = { id: `${owner}-${cell}`, title: `${cell} ${mark}`, disabled: !isOpen };
      return element('td', {}, button(symbol ?? element('small', {}, cell), input, properties));
    }),
  );
  const caption = element('caption', {}, `${players[owner].name}'s waters`);
  return element('table', {}, caption, ...rows.map((cells) => element('tr', {}, ...cells)));
}

function button(label, input, properties) {
  // The second click of a double click would land on the next screen.
  const onclick = ({ detail }) => detail < 2 && table.send(input);
  return element('button', { onclick, ...properties }, label);
}

/** Children go in as text or as nodes, never as markup, since players choose their own names. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
