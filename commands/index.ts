import type { Command } from '../src/discord/interactions/app.js';
import { placesFor } from '../src/discord/setup/installs.js';
import { localised } from '../src/discord/setup/localise.js';
import type { Modules } from '../src/features/feature.js';
import type { Language } from '../src/language/language.js';
import { Languages } from '../src/language/languages.js';
import { daily } from './daily.js';
import { duel, duelMember } from './duel.js';
import { forgetMe } from './forget-me.js';
import { gameCommand } from './game.js';
import { gamesList } from './games.js';
import { gems } from './gems.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { moderate } from './moderate.js';
import { play } from './play.js';
import { preferences } from './preferences.js';
import { puzzle } from './puzzle.js';
import { replay } from './replay.js';
import { settings } from './settings.js';
import { tournament } from './tournament.js';

const COMMANDS = [
  play,
  daily,
  puzzle,
  gamesList,
  tournament,
  gems,
  leaderboard,
  replay,
  preferences,
  settings,
  moderate,
  help,
  forgetMe,
  duelMember,
];

const EXTRA_SUBCOMMANDS = [duel];

export function commandsFor({ games, features }: Modules): Command[] {
  return [
    ...games.map((game) => gameCommand(game, EXTRA_SUBCOMMANDS)),
    ...COMMANDS,
    ...features.flatMap((it) => it.commands ?? []),
  ];
}

export function definitionsFor(
  modules: Modules,
  userInstall: boolean,
  languages = new Languages(),
): ReturnType<Command['define']>[] {
  const { games } = modules;
  return localised(
    commandsFor(modules).map((command) => (t: Language) => ({
      ...command.define({ t, games }),
      ...placesFor(command, userInstall),
    })),
    languages,
  );
}
