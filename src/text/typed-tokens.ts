const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Splitting a text by this leaves the tokens that were typed out, longest first, at the odd places. */
export function aroundTokens(tokens: readonly string[]): RegExp {
  const longestFirst = [...tokens].sort((a, b) => b.length - a.length);
  return new RegExp(`(${longestFirst.map(escaped).join('|')})`);
}
