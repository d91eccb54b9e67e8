const MAX_ENTRIES = 200_000;

/** Remembers a function's results for words, in bounded memory. */
export function cached<T>(compute: (word: string) => T): (word: string) => T {
  const results = new Map<string, T>();
  return (word) => {
    let result = results.get(word);
    if (result === undefined) {
      if (results.size >= MAX_ENTRIES) results.clear();
      results.set(word, (result = compute(word)));
    }
    return result;
  };
}
