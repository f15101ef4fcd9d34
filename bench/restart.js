import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { battleshipIn, cleanUp, launch, newFolder, poster } from './launch.js';
import { generateMatches } from './matches.js';
import { median, RELEASE, report } from './report.js';

const MATCHES = 1000;
const SHOTS = 60;
const ROUNDS = 3;

const scripts = generateMatches('classic', 50);
const ids = Array.from({ length: MATCHES }, (_, index) => String(index).padStart(24, '0'));

/** The files of matches that have been played on a server for so many shots. */
async function playSome() {
  const { url, folder } = await launch(battleshipIn);
  const play = async ({ fleets, shots }) => {
    const post = poster(`${url}api/matches`);
    const { id, token, invitation } = JSON.parse(await post('', {}));
    const tokens = { p1: token, p2: JSON.parse(await post(`/${id}/join`, { invitation })).token };
    const move = (by, body) =>
      post(`/${id}/moves`, body, { authorization: `Bearer ${tokens[by]}` });
    for (const by of ['p1', 'p2']) await move(by, { type: 'placeFleet', placements: fleets[by] });
    for (const { by, at } of shots.slice(0, SHOTS)) await move(by, { type: 'fire', target: at });
    return join(folder, `${id}.json`);
  };
  return { files: await Promise.all(scripts.map(play)), secret: join(folder, 'secret') };
}

/** Starts a server on copies of those files, and asks for all its matches at once. */
async function secondsToAnswer({ files, secret }, main) {
  const folder = newFolder();
  copyFileSync(secret, join(folder, 'secret'));
  ids.forEach((id, index) => copyFileSync(files[index % files.length], join(folder, `${id}.json`)));
  const { url } = await launch((data) => battleshipIn(data, main), folder);
  const ask = async (id) => {
    const [response] = await once(request(`${url}api/matches/${id}`).end(), 'response');
    assert.equal((await json(response)).shots.length, SHOTS);
  };
  const start = performance.now();
  await Promise.all(ids.map(ask));
  return (performance.now() - start) / 1000;
}

export async function run() {
  console.log(`A restarted server is asked for ${MATCHES} matches of ${SHOTS} shots each`);
  try {
    const saved = await playSome();
    const rounds = [];
    while (rounds.length < ROUNDS) {
      const own = await secondsToAnswer(saved);
      rounds.push({ own, release: RELEASE && (await secondsToAnswer(saved, RELEASE)) });
    }
    report('seconds until all are answered', median(rounds.map(({ own }) => own)), {});
    if (!RELEASE) return;
    const ratio = median(rounds.map(({ own, release }) => own / release));
    report('that time ÷ the other release', ratio, { atMost: 1 });
  } finally {
    await cleanUp();
  }
}
