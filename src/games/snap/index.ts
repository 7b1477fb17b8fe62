import type { GameModule } from '../../discord/interactions/app.js';
import { millis } from '../../views/words.js';
import { SNAP_AIMS } from './aims.js';
import { ENTRY_FIELDS, faultOfState } from './import-checks.js';
import { SNAP_OPTIONS } from './options.js';
import { SNAP_PRESSES } from './presses.js';
import { snap } from './rules/game.js';
import type { SnapOptions } from './rules/options.js';
import type { SnapState } from './rules/types.js';
import { SnapTable } from './table/snap-table.js';
import { headStartMenu, introduction } from './views/lobby.js';
import { snapReplay } from './views/replay.js';
import { backButton, snapBook } from './views/rules-book.js';
import { snapSummary } from './views/summary.js';
import { snapTable } from './views/table.js';
import { WAYS } from './views/ways.js';
import { ACCENT_COLOUR, variantName } from './views/words.js';

export const snapModule: GameModule<SnapOptions, SnapState, SnapTable> = {
  kind: 'snap',
  rules: snap,
  options: SNAP_OPTIONS,
  seating: { min: 2, max: 6, onePerChannel: true },
  timed: true,
  aims: SNAP_AIMS,
  table: (record, deps) => new SnapTable(record, snap, deps),
  entryFields: ENTRY_FIELDS,
  faultOfState,
  presses: SNAP_PRESSES,
  views: {
    accent: ACCENT_COLOUR,
    ways: WAYS,
    name: (t) => t('snap.name'),
    description: (t) => t('snap.command'),
    teaser: (_, { t }) => t('snap.teaser'),
    title: variantName,
    introduction,
    backButton,
    lobbyControls: headStartMenu,
    rules: (options, table, { t }) => snapBook(options, table, t),
    table: (table, { t }) => snapTable(table.view(), t),
    summary: (table, { t }) => snapSummary(table.view(), t),
    feats: ({ bestMs }, t) =>
      bestMs === null ? t('snap.feats.none') : t('snap.feats', { time: millis(t, bestMs) }),
    caption: ({ options }, t) => ({ title: variantName(options, t) }),
    replay: (game, log, step, { t }) => snapReplay(game, log, step, t),
  },
};
