/** This process's CPU time so far. Unlike the time on the wall, it means the same on a busy machine. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
