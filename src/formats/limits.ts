/** What Segue refuses to read, so that a wrong or hostile file fails quickly and with a reason. */
export const LIMITS = {
  /** Characters in one line, table row or XML text. */
  lineLength: 1_000_000,
  /** Levels of JSON values or XML elements. */
  nesting: 64,
  /** Archives inside archives. */
  archiveNesting: 3,
  /** Bytes unpacked from one .gz or .zip. */
  unpackedBytes: 4 * 2 ** 30,
  /** How many times an archive may grow once past `smallBytes`. Text grows 3 to 10 times; a zip bomb 1,000. */
  expansion: 400,
  smallBytes: 32 * 2 ** 20,
  /** Of a format that is parsed whole: JSON, SGM and xlsx. */
  wholeFileBytes: 256 * 2 ** 20,
  /** A longer document is cut, since a document is held in memory and stored in one piece. */
  documentPairs: 10_000,
} as const;
