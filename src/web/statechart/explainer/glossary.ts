import type { CheckName } from '../../../../machines/matchChecks.js';

// What the charts' names mean in the game's terms. A test holds these lists against the charts.

type Meanings = Readonly<Partial<Record<string, string>>>;

/** For each chart, what holds when each of its guards says yes and, for one that is negated, when it says no. */
export const GUARDS: Readonly<Partial<Record<string, Meanings>>> = {
  match: {
    isLegal: 'the move passes every check',
    keepsTurn: 'the rules give the same player another shot',
    fleetsAreReady: 'both fleets are placed',
    p2FiresFirst: 'player 2 fires first',
    aFleetIsSunk: 'a whole fleet is sunk',
  },
  ship: { isLastCell: "the hit is on the ship's last whole cell" },
  referee: {
    hasRequest: 'a request is waiting',
    wasRequested: 'a person asked for the change',
    computerIsDue: 'the computer has a fleet to place or a shot to fire',
    isComputersMove: "the move was the computer's",
    takesFailuresBack: 'the referee runs on a server, which takes back whatever fails',
  },
  table: {
    isResumed: 'the match was begun earlier',
    isShared: 'two people share this device',
    hasSeat: 'someone at this device plays',
    hasOpponent: 'the other seat is taken',
    hasCaughtUp: 'the table has a report, and no move is unanswered',
    isEndShown: 'the match that is shown is won',
    'not isEndShown': 'the match that is shown is not over',
    isEndReported: 'the latest report is of a match that is won',
    isAnotherMatch: 'the report is of another match in the series',
    fleetIsDueHere: 'someone here has a fleet to place',
    'not fleetIsDueHere': 'nobody here has a fleet to place',
    nextPlacerIsHere: 'the other person here has yet to place',
    shotIsDueHere: 'someone here has a shot to fire',
    'not shotIsDueHere': 'nobody here has a shot to fire',
    isBehind: 'a shot has yet to be shown',
    'not isBehind': 'every shot has been shown',
    isFarBehind: 'too many shots were missed to show them one by one',
    'not isFarBehind': 'few enough shots were missed to show each',
    pauses: 'a person is watching',
    samePlayerFiresNext: 'the same person fires next',
    resignerIsHere: 'the player who would resign is at this device',
    isForThisPlayer: 'the view is for the player who has the device',
    firesVolleys: 'the rules call for volleys',
    wasPlacing: 'a fleet was being arranged',
    isAwaitingAnswer: 'a move from this table is unanswered',
    hasMarks: 'a cell is marked for the volley',
    isAimedThere: 'that cell was aimed at already',
    'not isAimedThere': 'that cell was not aimed at before',
    isRuledOut: 'no ship can be on that cell',
    mayBeASlip: 'a finger chose the cell, and may have slipped',
  },
  placing: {
    shipIsThere: 'a ship lies on that cell',
    anotherShipIsThere: 'a ship other than the one in hand lies on that cell',
    hasRoomToTurn: 'the ship in hand is on the board, and has room to turn there',
    fits: 'the ship fits there',
    holdsPlacedShip: 'the ship in hand is on the board',
    fleetIsComplete: 'every ship is placed',
  },
  session: {
    hasSource: 'a match was named at the start',
    isSameSource: 'that match is being opened already',
    isInvited: 'an invitation has yet to be taken up',
    isOpening: 'a match is being opened',
    'not isOpening': 'no match is being opened',
    isLink: 'a link was being opened',
    isWrongLink: 'the server has no such match, or no such invitation',
    'not isWrongLink': 'the link itself may be right',
    isThisMatch: 'the other tab changed the open match',
    isAlreadyGone: 'the match is no longer in the list',
    isUnwritable: 'the record cannot be written at all',
    hasMatchToCheck: 'a match on a server is kept, other than the open one',
    isPlaying: 'a match is on the table',
    wouldForkSeries: 'the press asks for a rematch, and the series has gone on since',
  },
  connection: {
    isMove: 'the request is a move',
    'not isMove': 'the request is no move',
    bringsState: 'a state has come, and not just a heartbeat',
    hasDropped: 'the stream has failed',
    'not hasDropped': 'the stream has not failed',
    isHeldBack: 'a proxy may be holding the stream back',
    isRepeating: 'a move is being sent again',
    'not isRepeating': 'no move is being sent again',
    isFlawed: 'the shot is certain to be refused',
    hasPendingMove: 'a move is unanswered',
    hasNewReason: 'the server gives another reason',
    isSetback: 'the server has gone back',
    isNewVersion: 'the match has changed',
  },
};

/** What each action of the match and of a ship does. */
export const ACTIONS: Meanings = {
  updateBoard: "changes the player's board",
  resolveShots: 'marks each shot on the board',
  tellShipsHit: 'sends HIT to a ship if one was struck',
  noteResignation: 'notes who gave up',
  countHit: "adds one to the ship's hits",
};

/** What each of the match's checks asks. */
export const CHECKS: Readonly<Record<CheckName, string>> = {
  playerIsKnown: 'whether that is one of the two players',
  phaseAllowsIt: 'whether the move suits this part of the match',
  turnAllowsIt: "whether it is that player's turn",
  boardAllowsIt: 'whether the board allows the move',
};
