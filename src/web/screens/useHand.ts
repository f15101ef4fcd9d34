import { useState, type PointerEvent } from 'react';
import type { Board } from '../../domain/board.js';
import { Coordinate } from '../../domain/coordinate.js';
import { Fleet } from '../../domain/fleet.js';
import { along, orientationOf, type Orientation } from '../../domain/geometry.js';
import { placementsOf } from '../../domain/placement.js';
import type { Ship } from '../../domain/fleet.js';
import type { Command } from '../../hotSeat/hotSeat.js';
import type { Controls } from '../statechart/journal.js';
import { useDrag } from './useDrag.js';

/** A ship as it was when the player took it, and which of its cells is under the pointer. */
type Grasp = { ship: Ship; grip: number };

/** The ship that a player is holding, and everything that they can do with it. */
export type Hand = {
  ship: Ship | undefined;
  orientation: Orientation;
  /** Where the ship would lie if it were put down now. */
  preview: { from: Coordinate; refusal: string | undefined } | undefined;
  /** What the last action did, or why it was refused. */
  news: { text: string; isRefusal: boolean } | undefined;
  point: (at: Coordinate | undefined) => void;
  choose: (at: Coordinate) => void;
  take: (ship: Ship) => void;
  pressCell: (at: Coordinate, event: PointerEvent) => void;
  pressShip: (ship: Ship, event: PointerEvent) => void;
  rotate: () => void;
  putBack: () => void;
  arrange: (command: Command, news: string) => void;
};

/** Keeps the state of the pointer, which is the page's own; the draft belongs to the machine. */
export function useHand(draft: Board, controls: Controls): Hand {
  const [grasp, setGrasp] = useState<Grasp>();
  const [orientation, setOrientation] = useState<Orientation>('horizontal');
  const [pointer, setPointer] = useState<Coordinate>();
  const [news, setNews] = useState<Hand['news']>();
  const ship = grasp?.ship ?? Fleet.unplaced(draft.fleet).at(0);

  const graspAt = (at: Coordinate): Grasp | undefined =>
    draft.fleet.ships
      .map((placed) => ({
        ship: placed,
        grip:
          placed.cells?.findIndex(({ row, column }) => row === at.row && column === at.column) ??
          -1,
      }))
      .find(({ grip }) => grip >= 0);

  const firstCell = (at: Coordinate): Coordinate => {
    const { row, column } = along(at, orientation, -(grasp?.grip ?? 0));
    return { row: Math.max(row, 0), column: Math.max(column, 0) };
  };

  const send = (command: Command, text: string): boolean => {
    const result = controls.send(command);
    setNews(
      result.ok ? { text, isRefusal: false } : { text: result.error.message, isRefusal: true },
    );
    return result.ok;
  };
  const release = (): void => {
    setGrasp(undefined);
    setPointer(undefined);
  };
  const hold = (taken: Grasp): void => {
    setGrasp(taken);
    setNews(undefined);
    setPointer(taken.ship.cells?.[taken.grip]);
    if (taken.ship.cells) setOrientation(orientationOf(taken.ship.cells));
  };
  const lift = (taken: Grasp): void => {
    const { name, cells } = taken.ship;
    hold(taken);
    if (cells) send({ type: 'PICK_UP', ship: name }, `${name} picked up. Choose where it goes.`);
  };
  const place = (at: Coordinate): boolean => {
    if (!ship) return false;
    const from = firstCell(at);
    const placement = { ship: ship.name, from, orientation };
    return send({ type: 'PLACE', placement }, `${ship.name} placed at ${Coordinate.format(from)}.`);
  };
  const putBack = (): void => {
    if (grasp?.ship.cells) {
      const { name, cells } = grasp.ship;
      send(
        { type: 'PLACE', placement: placementsOf(draft.rules, [{ name, cells }])[0] },
        `${name} put back.`,
      );
    }
    release();
  };

  // A dragged ship stays in the draft until it lands, so a refused drop leaves it where it was.
  const press = useDrag<Grasp>({
    onStart: hold,
    onMove: setPointer,
    onDrop(at) {
      if (at) place(at);
      release();
    },
  });

  const previewAt = (at: Coordinate, { name }: Ship): Hand['preview'] => {
    const from = firstCell(at);
    const check = controls.check({ type: 'PLACE', placement: { ship: name, from, orientation } });
    return { from, refusal: check.ok ? undefined : check.error.message };
  };

  return {
    ship,
    orientation,
    news,
    preview: ship && pointer && (grasp ?? !graspAt(pointer)) ? previewAt(pointer, ship) : undefined,
    // A ship in hand stays in sight while the pointer goes to the Rotate button.
    point: (at) => setPointer(at ?? (grasp && pointer)),
    choose(at) {
      const placed = !grasp && graspAt(at);
      if (placed) lift(placed);
      else if (place(at)) release();
      else setPointer(at);
    },
    take(taken) {
      if (taken.name === grasp?.ship.name) return;
      putBack();
      lift({ ship: taken, grip: 0 });
    },
    pressCell(at, event) {
      const placed = graspAt(at);
      if (placed && !grasp) press(placed, event);
    },
    pressShip: (taken, event) => press({ ship: taken, grip: 0 }, event),
    rotate() {
      if (ship) setOrientation(orientation === 'horizontal' ? 'vertical' : 'horizontal');
    },
    putBack,
    arrange(command, text) {
      if (send(command, text)) release();
    },
  };
}
