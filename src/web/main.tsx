import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createSession } from '../session/effects.js';
import { followAddress, lastOpen, linkInAddress } from './address.js';
import { App } from './App.js';
import { install } from './install.js';
import { Rescue } from './Rescue.js';
import { forwardToInspector } from './statechart/inspector.js';
import { trace } from './statechart/trace.js';
import { SessionContext } from './ui/controls.js';
import { allowSound } from './ui/sound.js';
import { store } from './ui/store.js';
import './styles/base.css';
import './styles/toolbar.css';
import './styles/dialogs.css';
import './styles/board.css';
import './styles/curtain.css';
import './styles/forms.css';
import './styles/start.css';
import './styles/matches.css';
import './styles/play.css';
import './styles/placing.css';
import './styles/shots.css';
import './styles/result.css';
import './styles/review.css';
import './styles/statechart.css';
import './styles/chart.css';

const kept = lastOpen();
const source = linkInAddress() ?? kept;
const session = createSession({
  store,
  source,
  inspect(event) {
    forwardToInspector(event);
    trace.inspect(event);
  },
});

followAddress(session);
for (const type of ['online', 'visibilitychange']) {
  window.addEventListener(type, () => document.hidden || session.send({ type: 'CHECK' }));
}
for (const press of ['click', 'keydown']) window.addEventListener(press, allowSound, true);

install().catch(() => undefined);

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <SessionContext value={session.start()}>
      <Rescue onLeave={() => session.send({ type: 'LEAVE' })}>
        <App />
      </Rescue>
    </SessionContext>
  </StrictMode>,
);
