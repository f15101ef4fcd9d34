import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.js';
import { ignoreStraySecondClicks } from './secondClicks.js';
import { Session } from './session.js';
import './styles/base.css';
import './styles/board.css';
import './styles/start.css';
import './styles/status.css';
import './styles/placing.css';
import './styles/battle.css';
import './styles/result.css';
import './styles/statechart.css';

ignoreStraySecondClicks();

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <App session={new Session()} />
  </StrictMode>,
);
