/** The language of a sample, for files that do not name theirs. */

/** The detector reads only a few hundred bytes, so passages from all over the sample vote. */
const PASSAGES = { sentences: 60, shortest: 40 };
/** How far a passage's best language must lead the next, on the detector's scale from 0 to 1. */
const LEAD = 0.02;
/** The winner's least share of all the passages, and of those that were clear enough to vote. */
const MAJORITY = { ofAll: 0.4, ofVotes: 0.85 };

function passagesOf(sentences: readonly string[]): string[] {
  const filled = sentences.filter((sentence) => /\p{L}/u.test(sentence));
  const step = Math.ceil(filled.length / PASSAGES.sentences);
  const encoder = new TextEncoder();
  const passages: string[] = [];
  let passage = '';
  for (let at = 0; at < filled.length; at += step) {
    passage += `${filled[at].slice(0, 400)} `;
    if (encoder.encode(passage).length < PASSAGES.shortest) continue;
    passages.push(passage);
    passage = '';
  }
  return passages;
}

/**
 * Undefined where the sample is short, mixed or unclear. It knows 60 languages, and takes another for a close
 * relative (Indonesian for Malay), so compare a guess with a guess rather than with a declared language.
 */
export async function guessLanguage(sentences: readonly string[]): Promise<string | undefined> {
  const passages = passagesOf(sentences);
  if (passages.length === 0) return undefined;
  // Its tables are 280 kB and slow to load, and most files name their language.
  const { eld } = await import('eld/extrasmall');
  const votes = new Map<string, number>();
  for (const passage of passages) {
    const result = eld.detect(passage);
    const [best, next = 0] = Object.values(result.getScores());
    if (result.isReliable() && best - next >= LEAD)
      votes.set(result.language, (votes.get(result.language) ?? 0) + 1);
  }
  const cast = [...votes.values()].reduce((total, count) => total + count, 0);
  const needed = Math.max(MAJORITY.ofAll * passages.length, MAJORITY.ofVotes * cast);
  return [...votes].find(([, count]) => count >= needed)?.[0];
}
