/** The Content-Security-Policy, in its two parts. */

const OWN_SCRIPTS = ["script-src 'self' 'wasm-unsafe-eval'", "object-src 'none'", "base-uri 'none'"];

/** Written into the page itself, so that it holds on any host. The page reaches no other origin. */
export const PAGE_POLICY = [
  "default-src 'self'",
  ...OWN_SCRIPTS,
  // Observable Plot writes a style element into each chart.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "form-action 'none'",
].join('; ');

/**
 * A worker takes its policy from the headers of its own script. Workers make the downloads that the user asks for,
 * so only their scripts are limited. The spreadsheet reader unzips in a worker made from a Blob.
 */
export const POLICY_HEADERS = {
  'Content-Security-Policy': [...OWN_SCRIPTS, "worker-src 'self' blob:"].join('; '),
  'X-Content-Type-Options': 'nosniff',
};
