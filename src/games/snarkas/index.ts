import type { GameModule } from '../../discord/interactions/app.js';
import { SNARKAS_AIMS } from './aims.js';
import { facesOf } from './art/drawings.js';
import { SNARKAS_EQUIPMENT, SNARKAS_OPTIONS } from './options.js';
import { SNARKAS_PRESSES } from './presses.js';
import { USUAL_BOX } from './rules/box.js';
import { snarkas } from './rules/game.js';
import { SEATS, teamsOf } from './rules/round.js';
import type { SnarkasOptions, SnarkasState } from './rules/types.js';
import { SnarkasTable } from './table/snarkas-table.js';
import { BOX_SETTINGS } from './views/box.js';
import { snarkasHand } from './views/hand.js';
import { introduction } from './views/lobby.js';
import { ACCENT_COLOUR } from './views/parts.js';
import { caption, snarkasReplay } from './views/replay.js';
import { snarkasBook, teaser } from './views/rules-book.js';
import { handSummary, roundNotice, snarkasSummary } from './views/scores.js';
import { snarkasTable } from './views/table.js';
import { WAYS } from './views/ways.js';

export const snarkasModule: GameModule<SnarkasOptions, SnarkasState, SnarkasTable> = {
  kind: 'snarkas',
  rules: snarkas,
  options: SNARKAS_OPTIONS,
  equipment: SNARKAS_EQUIPMENT,
  seating: { ...SEATS, teams: teamsOf },
  aims: SNARKAS_AIMS,
  table: (record, deps) => new SnarkasTable(record, snarkas, deps),
  presses: SNARKAS_PRESSES,
  views: {
    accent: ACCENT_COLOUR,
    ways: WAYS,
    faces: facesOf(USUAL_BOX),
    equipment: BOX_SETTINGS,
    name: (t) => t('snarkas.name'),
    description: (t) => t('snarkas.command'),
    teaser,
    title: ({ goal }, t) => t('snarkas.title', { goal }),
    introduction,
    rules: snarkasBook,
    table: (table, reader) => snarkasTable(table.view(null), reader),
    hand: (table, seat, state, reader) => snarkasHand(table.view(seat), seat, state, reader),
    scores: {
      // The ending has the last round's.
      count: ({ record: { state } }) => (state ? state.rounds.length - Number(state.winners !== null) : 0),
      notice: (table, index, reader) => roundNotice(table.view(null), index, reader),
    },
    summary: (table, { t }) => snarkasSummary(table.view(null), table.roundsPlayed(), t),
    handSummary: (table, seat, reader) => handSummary(table.view(seat), seat, reader),
    feats: ({ count }, t) => t('snarkas.feats', { feats: count }),
    caption,
    replay: snarkasReplay,
  },
};
