import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserStore } from '../storage/browserStore.js';
import { parseLink } from '../client/link.js';
import { createSession, type Source } from '../session/session.js';
import { App } from './App.js';
import { SessionContext } from './controls.js';
import { inspectMatch } from './statechart/inspector.js';
import { noteEvent } from './statechart/journal.js';
import './styles/base.css';
import './styles/board.css';
import './styles/start.css';
import './styles/play.css';
import './styles/statechart.css';

function linkInAddress(): Source | undefined {
  return parseLink(location.href) && { from: 'link', link: location.href };
}

const store = new BrowserStore();
const lastOpen = store.lastOpen();
const source = linkInAddress() ?? lastOpen;
const session = createSession({
  store,
  source,
  inspect(event) {
    inspectMatch(event);
    noteEvent(event);
  },
});

// Once its match is kept, a link has done its work, and an invitation should not linger in sight.
session.subscribe(({ context }) => {
  if (context.open && !context.source && location.hash) {
    history.replaceState(null, '', location.pathname + location.search);
  }
});
window.addEventListener('hashchange', () => {
  const link = linkInAddress();
  if (link) session.send({ type: 'OPEN', source: link });
});

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <SessionContext value={session.start()}>
      <App />
    </SessionContext>
  </StrictMode>,
);
