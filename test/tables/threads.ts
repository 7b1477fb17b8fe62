import type { World } from '../support/world.js';

export const threadsOf = (world: World) => [...world.guild.channels.values()].filter((it) => it.thread);
