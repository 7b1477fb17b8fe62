declare module 'edmonds-blossom-fixed' {
  /** A matching of the greatest weight: each vertex's partner, or -1. */
  export default function blossom(
    edges: [from: number, to: number, weight: number][],
    mostPairs: boolean,
  ): number[];
}
