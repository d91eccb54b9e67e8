const LONGEST_BREATH_MS = 30;

let lastBreath = 0;

/**
 * Lets waiting messages in, if none could for a while. Awaiting a settled promise never does, and timers are
 * throttled in hidden tabs, so this goes through a message channel.
 */
export async function breathe(): Promise<void> {
  if (performance.now() - lastBreath < LONGEST_BREATH_MS) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  lastBreath = performance.now();
}
