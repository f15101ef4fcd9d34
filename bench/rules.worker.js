import { parentPort, workerData } from 'node:worker_threads';
import { Rules } from '../dist/src/index.js';
import { throughBoard, throughBoardgameIo } from './contenders.js';
import { race } from './race.js';

const rules = Rules.create('classic').value;
const matches = workerData.map((match) => ({ ...match, rules }));
const speed = race('The rules alone', {
  'boardgame.io': [throughBoardgameIo, matches],
  'Board.fire': [throughBoard, matches],
});
parentPort.postMessage(speed('Board.fire', 'boardgame.io'));
