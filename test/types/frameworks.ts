// Compiled against the built package. It is never run.
import { createServer } from 'node:http';
import { useSelector } from '@xstate/react';
import { createHandler } from 'battleship-engine/server';
import { openTable, type Screen } from 'battleship-engine/table';

const table = await openTable();
export const useKind = (): Screen['kind'] => useSelector(table, (screen) => screen.kind);
export const server = createServer(await createHandler({ data: 'matches' }));
