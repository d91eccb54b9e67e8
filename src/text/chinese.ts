/** Chinese word segmentation by jieba. Its dictionary is 4 MB, so it loads only when asked for. */

/** The pieces join to the text again: whitespace comes back as pieces too. */
export type Segmenter = (text: string, guessUnknownWords?: boolean) => string[];

/** The original leaves each of these alone, where this port would join them into words. */
const RARE_IDEOGRAPH = /((?![\u4e00-\u9fd5])\p{Script=Han})/u;

export async function loadJieba(): Promise<Segmenter> {
  const jieba = await import('jieba-wasm');
  // The browser's build must fetch its WebAssembly first; Node's has read it already.
  const start: unknown = jieba.default;
  if (typeof start === 'function') await (start as () => Promise<unknown>)();
  return (text, guessUnknownWords = true) =>
    text.split(RARE_IDEOGRAPH).flatMap((part) => jieba.cut(part, guessUnknownWords));
}
