/** Chinese word segmentation by jieba. Its dictionary is 4 MB, so it loads only when asked for. */

/** The pieces join to the text again: whitespace comes back as pieces too. */
export type Segmenter = (text: string, guessUnknownWords?: boolean) => string[];

/** The original leaves these alone, where this port would join them into words: rare ideographs, and the dash of 1-0. */
const STANDS_ALONE = /((?![\u4e00-\u9fd5])\p{Script=Han}|(?<=[A-Za-z\d])[-+#&_](?=\d))/u;

let loaded: Segmenter | undefined;

export async function loadJieba(): Promise<Segmenter> {
  const jieba = await import('jieba-wasm');
  // The browser's build must fetch its WebAssembly first; Node's has read it already.
  const start: unknown = jieba.default;
  if (typeof start === 'function') await (start as () => Promise<unknown>)();
  return (loaded = (text, guessUnknownWords = true) =>
    text.split(STANDS_ALONE).flatMap((part) => jieba.cut(part, guessUnknownWords)));
}

/** For code that cannot wait: `loadJieba` must have finished. */
export function loadedJieba(): Segmenter {
  if (!loaded) throw new Error('Chinese text was segmented before jieba had loaded.');
  return loaded;
}
