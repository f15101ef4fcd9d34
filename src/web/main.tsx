import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.js';
import { ignoreStraySecondClicks } from './secondClicks.js';
import { Session } from './session.js';
import './styles/base.css';
import './styles/board.css';
import './styles/screens.css';
import './styles/statechart.css';

ignoreStraySecondClicks();

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <App session={new Session()} />
  </StrictMode>,
);
