import type { Refusal } from '../tables/refusal.js';
import { TABLE_LIMITS } from '../tables/tables.js';

export const REFUSALS: Record<Refusal, string> = {
  'game-over': 'That game is over. `/snarkas start` or `/snap start` opens a new one.',
  'not-started': 'That game hasn’t started yet.',
  'already-started': 'That game has already started.',
  'not-seated': 'You aren’t playing at this table. `/snarkas start` or `/snap start` opens one of your own.',
  'no-table': 'You have no such table in this channel. `/snarkas start` or `/snap start` opens one.',
  'already-seated': 'You already have a seat at this table.',
  'seated-elsewhere': 'You already sit at another table in this channel. Leave that one first.',
  'table-full': 'This table is full.',
  'too-few-players': 'It takes two. Wait for somebody to join, or press **Add computer**.',
  'host-only': 'The host chooses the computers. Once the table is 2 minutes old, anybody seated may.',
  'host-starts': 'The host presses Start. Once the table is 2 minutes old, anybody seated may.',
  'host-stops':
    'Only a table’s host, or a member with Manage Messages, can stop it. A player can `leave` instead.',
  'lobby-changed': 'The seats changed just before you chose, so nothing was done. Please choose again.',
  'not-your-turn': 'It isn’t your turn, so nothing was played.',
  'old-menu': 'That was from an earlier turn, so nothing more was played.',
  'illegal-play': 'That play isn’t possible with your hand and this Flop, so nothing was played.',
  'hint-solo-only': 'Hints are for games with no other person in them.',
  'not-your-flip': 'It isn’t your turn to flip.',
  'out-of-game': 'You are out of this game, so your presses no longer count.',
  'too-many-for-person': `You already sit at ${TABLE_LIMITS.perPerson} open tables, which is the limit. Finish or leave one first.`,
  'too-many-for-server': `This server already has ${TABLE_LIMITS.perServer} open tables, which is the limit. Try again when one has ended.`,
};

export const TROUBLE = {
  notSaved:
    'The bot couldn’t save that, so it didn’t happen and everything is as it was. Try again in a moment.',
  fault: 'Something went wrong in the bot. Try again; if it keeps happening, tell whoever hosts it.',
  unknown: 'The bot no longer knows that button or command. `/help` shows what it can do.',
  serversOnly: 'Games are played in servers. Use the command in a channel there.',
} as const;
