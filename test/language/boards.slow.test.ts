import { MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { BOARD_FIGURES, PAGE_SIZE } from '../../src/features/standings/rules/board.js';
import { PERIODS } from '../../src/features/standings/rules/periods.js';
import { boardView, gameFilters, sharedBoardView } from '../../src/features/standings/views/board.js';
import { createLanguage, type Language } from '../../src/language/language.js';
import { Languages } from '../../src/language/languages.js';
import { range } from '../../src/lib/lists.js';
import { buttonsOf } from '../../src/local-discord/message-parts.js';
import { applyBody, BLANK } from '../../src/local-discord/message-rules.js';
import { messageBody } from '../../src/local-discord/message-schema.js';
import type { MessageContent } from '../../src/local-discord/model.js';
import { READER } from '../support/english.js';
import { NOON } from '../support/sample-games.js';
import { catalogue, pseudoCatalogue } from './catalogues.js';
import { latinWordsIn, wordsOn } from './pseudo.js';
import { LONGEST_LABEL, LONGEST_NAMES } from './tour.js';
import { fitted } from '../../src/views/fit/forms.js';

const CHOICES = BOARD_FIGURES.flatMap((by) =>
  [...gameFilters(READER).keys()].flatMap((game) => PERIODS.map((period) => ({ by, game, period }))),
);

const ROWS = range(PAGE_SIZE).map((index) => ({
  userId: String(index),
  name: LONGEST_NAMES[index % LONGEST_NAMES.length]!,
  presence: 'here' as const,
  rank: 1021 + index,
  score: 123_456,
  provisional: index % 2 === 1,
}));

const EMPTY = {
  season: { number: 1, startedAt: null },
  practiceCounts: false,
  size: 0,
  page: 0,
  rows: [],
  namesakes: [],
  own: null,
};
const FULL = {
  season: { number: 12, startedAt: NOON },
  practiceCounts: true,
  size: 12_345,
  page: 102,
  rows: ROWS,
  namesakes: [],
  own: { rank: 12_345, score: 1234, provisional: true, page: 1234 },
};

/** Every leaderboard, empty and full, private and shared. Throws if the local Discord would refuse one. */
function boardsIn(t: Language): MessageContent[] {
  const reader = { ...READER, t };
  return CHOICES.flatMap((choice) => [
    boardView({ ...EMPTY, choice }, '0', NOON, reader),
    boardView({ ...FULL, choice }, '0', NOON, reader),
    sharedBoardView({ ...FULL, choice }, LONGEST_NAMES[0]!, reader),
  ]).map((message) => {
    const body = messageBody.parse({ ...fitted(message), flags: MessageFlags.IsComponentsV2 });
    return applyBody(BLANK, body, [], () => false);
  });
}

const languages = new Languages();

test.each(languages.codes)('every leaderboard fits in %s, with the longest names', (code) => {
  const labels = boardsIn(languages.get(code))
    .flatMap(buttonsOf)
    .map(({ label }) => label);
  expect(labels).toContain(catalogue(code)['board.share']);
  expect(labels.filter((label) => label?.length === LONGEST_LABEL)).toEqual([]);
});

test('no leaderboard has a word that is written in the code', () => {
  expect(latinWordsIn(boardsIn(createLanguage('el', pseudoCatalogue())).map(wordsOn))).toEqual([]);
});
