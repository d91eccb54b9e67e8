/** Room for the words of a few million sentences, which would otherwise be worked out again and again. */
const MAX_ENTRIES = 700_000;

/** Remembers a function's results for words, in bounded memory. */
export function cached<T>(compute: (word: string) => T): (word: string) => T {
  const results = new Map<string, T>();
  return (word) => {
    let result = results.get(word);
    if (result === undefined && !results.has(word)) {
      if (results.size >= MAX_ENTRIES) results.clear();
      results.set(word, (result = compute(word)));
    }
    return result as T;
  };
}
