// Higher: the smallest game that meets the interface. A card that beats the one before it scores a gem.
import type { GameModule } from '../../../src/discord/interactions/app.js';
import { range } from '../../../src/lib/lists.js';
import { shuffled } from '../../../src/lib/random.js';
import { TURN_HOURS, TURN_SECONDS } from '../../../src/tables/options.js';
import type { LogEntry } from '../../../src/tables/rules.js';
import { TurnTable, type TurnAction, type TurnRules } from '../../../src/tables/turn-table.js';
import { playsOf } from '../../../src/tables/verdict.js';
import { menu, note, row, text } from '../../../src/views/components.js';
import { rulesButton } from '../../../src/views/lobby.js';
import { myHandButton, playMenuId } from '../../../src/views/turns.js';

type Options = { cards: number; turn_seconds: number; turn_hours?: number };
type State = { turn: number; turnNumber: number; top: number; hands: number[][]; points: number[] };
type View = Omit<State, 'hands'> & { hand: number[] };
type Deal = LogEntry & { hands: number[][] };

const dealt = ({ hands }: Deal): State => ({
  turn: 0,
  turnNumber: 0,
  top: 0,
  hands,
  points: hands.map(() => 0),
});

function played({ turn, turnNumber, top, hands, points }: State, card: number): State {
  return {
    turn: (turn + 1) % hands.length,
    turnNumber: turnNumber + 1,
    top: card,
    hands: hands.map((hand) => hand.filter((it) => it !== card)),
    points: points.with(turn, points[turn]! + Number(card > top)),
  };
}

const rules: TurnRules<Options, State, View> = {
  start({ cards }, seats, random) {
    const deck = shuffled(
      range(cards * seats).map((card) => card + 1),
      random,
    );
    const deal = { type: 'deal', hands: range(seats).map(() => deck.splice(0, cards)) };
    return { state: dealt(deal), entries: [deal] };
  },
  apply: (state, action) =>
    state.hands[state.turn]!.includes(Number(action.play))
      ? { state: played(state, Number(action.play)), entries: [{ type: 'play', ...action }] }
      : { refused: 'illegal-play' },
  view: ({ hands, ...open }, seat) => ({ ...open, hand: seat === null ? [] : hands[seat]! }),
  winners: ({ hands, points }) =>
    hands.flat().length > 0
      ? null
      : range(points.length).filter((seat) => points[seat] === Math.max(...points)),
  replay: (_options, _seats, log) =>
    (log.filter(({ type }) => type === 'play') as unknown as TurnAction[]).reduce(
      (state, { play }) => played(state, Number(play)),
      dealt(log[0] as Deal),
    ),
  standings: ({ points }) => points.map((score, seat) => ({ seats: [seat], score })),
  earnings: ({ state, ends }) =>
    ends ? state.points.map((gems, seat) => ({ seat, gems, reason: 'points' })) : [],
  tookPart: (log, seat) => playsOf(log, seat).own > 0,
  feats: (_log, seats) => seats.map(() => ({ count: 1, bestMs: null })),
};

export class HigherTable extends TurnTable<Options, State, View> {
  protected isBreakBefore = () => false;
  protected isNotable = () => false;

  protected async choosePlay({ hand }: View) {
    return String(Math.max(...hand));
  }
}

export const higher: GameModule<Options, State, HigherTable> = {
  kind: 'higher',
  rules,
  options: {
    cards: {
      default: 7,
      choices: [7, 9],
      description: () => 'Cards for each',
      label: (cards) => `${cards} cards each`,
    },
    turn_seconds: TURN_SECONDS,
    turn_hours: TURN_HOURS,
  },
  seating: { min: 2, max: 3 },
  table: (record, deps) => new HigherTable(record, rules, deps),
  views: {
    accent: 0x0ea5e9,
    ways: [7, 9].map((cards) => ({
      id: `cards-${cards}`,
      options: () => ({ cards }),
      name: () => `${cards} cards`,
      about: () => 'It takes a minute.',
    })),
    name: () => 'Higher',
    description: () => 'Beat the card before',
    teaser: () => 'A higher card scores.',
    title: ({ cards }) => `Higher with ${cards} cards`,
    introduction: () => ['A higher card scores.'],
    rules: () => ({
      name: 'Higher',
      pages: [{ title: 'How to play', paragraphs: ['Beat the card before.'] }],
    }),
    table(table, { t }) {
      const { id, ending } = table.record;
      return ending
        ? note('Higher is over')
        : note(`To beat: ${table.view(null).game.top}`, myHandButton(id, t), rulesButton(id, t));
    },
    hand(table, seat, { waiting }) {
      const { hand, turn, turnNumber } = table.view(seat).game;
      if (hand.length === 0 || table.record.ending) return note('No cards left');
      const options = hand.map((card) => ({ label: String(card), value: String(card) }));
      return {
        components: [
          text('Your cards'),
          row(menu(playMenuId(table.record.id, turnNumber), 'Play', options, waiting || turn !== seat)),
        ],
      };
    },
    summary: () => ({ lines: ['Highest: see above'] }),
    feats: ({ count }) => `Deals seen: ${count}`,
    caption: () => ({ title: 'Higher' }),
    replay: (_game, log) => note(`Higher took ${log.filter(({ type }) => type === 'play').length} plays`),
  },
};
