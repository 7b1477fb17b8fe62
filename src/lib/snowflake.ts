/** No id is older, and so no time that is stored. */
export const DISCORD_EPOCH = Date.UTC(2015, 0, 1);

/** When Discord made this id, in milliseconds since 1970 on Discord's clock. */
export function stampOf(id: string): number {
  return Number(BigInt(id) >> 22n) + DISCORD_EPOCH;
}

/** The lowest id that Discord could make at that time. */
export function firstIdAt(time: number): string {
  return String(BigInt(time - DISCORD_EPOCH) << 22n);
}
