import { expect, test } from 'vitest';
import { haul } from '../../src/games/snarkas/views/play-words.js';
import { languageName, Languages } from '../../src/language/languages.js';
import { teamName } from '../../src/views/words.js';
import { scratch } from '../support/scratch.js';

const FINNISH = {
  'lobby.join': 'Liity',
  'lobby.leave': '',
  'lobby.start': 'Aloita {unclosed',
  'lobby.remove': 'Poista {nimi}',
  'lobby.full': 7,
  'count.cards': '{count, plural, one {# kortti} other {# korttia}}',
};

test('a file is a language, and what it lacks or breaks is written in English', () => {
  const t = new Languages(undefined, scratch({ 'fi.json': `\ufeff${JSON.stringify(FINNISH)}` })).get('fi');
  expect([t('lobby.join'), t('count.cards', { count: 1200 }), t.and(['a', 'b', 'c'])]).toEqual([
    'Liity',
    '1\u00a0200 korttia',
    'a, b ja c',
  ]);
  expect([
    t('lobby.leave'),
    t('lobby.start'),
    t('lobby.remove', { name: 'Cy' }),
    t('lobby.full'),
    t('lobby.teams'),
  ]).toEqual(['Leave', 'Start', 'Remove Cy', 'The table is full.', 'Change teams']);
});

test('a file is read when it is first needed, and one that is no JSON is named and gives English', () => {
  const unreadable: string[] = [];
  const languages = new Languages(
    (file) => unreadable.push(file),
    scratch({ 'fi.json': '{', 'notes.txt': '' }),
  );
  expect([languages.codes, unreadable]).toEqual([['en', 'fi'], []]);
  expect([languages.get('fi')('lobby.join'), languages.get('fi').code]).toEqual(['Join', 'en']);
  expect(unreadable).toEqual([expect.stringContaining('fi.json')]);
});

test.each([
  ['es-ES', 'es'],
  ['es-419', 'es'],
  ['pt-BR', 'pt-BR'],
  ['en-GB', 'en'],
  ['ko', 'en'],
  ['../es', 'en'],
])('%s is served by %s', (locale, code) => {
  expect(new Languages(undefined, scratch({ 'es.json': '{}', 'pt-BR.json': '{}' })).get(locale).code).toBe(
    code,
  );
});

test('a language is named in itself', () => {
  expect(['de', 'es', 'ja'].map(languageName)).toEqual(['Deutsch', 'Español', '日本語']);
});

test.each([
  ['en', '2 + 6, 8', 'Ana & Cy'],
  ['ru', '2 + 6, 8', 'Ana и Cy'],
  ['ja', '2 + 6、8', 'Ana＆Cy'],
])('in %s a capture is "%s" and a team "%s"', (code, capture, team) => {
  const t = new Languages().get(code);
  expect(haul({ card: '8', taken: ['2', '6', '8'] }, String, t)).toBe(capture);
  expect([teamName(t, ['Ana', 'Cy']), teamName(t, ['Ana'])]).toEqual([team, 'Ana']);
});
