/** transformers.js in a browser, on its WebAssembly backend. In Node it would use a native library instead. */
import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findBrowser } from '../../scripts/browser.js';

const TYPES = { js: 'text/javascript', mjs: 'text/javascript', wasm: 'application/wasm' };

async function measure({ batches, dtype }) {
  const { AutoModelForSeq2SeqLM, env, Tensor } =
    await import('/packages/@huggingface/transformers/dist/transformers.min.js');
  Object.assign(env, {
    allowRemoteModels: false,
    allowLocalModels: true,
    localModelPath: '/',
    useBrowserCache: false,
    useWasmCache: false,
  });
  const runtime = '/packages/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify';
  Object.assign(env.backends.onnx.wasm, {
    numThreads: 1,
    wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` },
  });
  const model = await AutoModelForSeq2SeqLM.from_pretrained('model', { device: 'wasm', dtype });
  const rows = [];
  for (const batch of batches) {
    const [sentences, length] = [batch.length, batch[0].length];
    const tensor = (value) =>
      new Tensor('int64', BigInt64Array.from(batch.flat(), value), [sentences, length]);
    const lengths = { min_new_tokens: length, max_new_tokens: length };
    const work = () =>
      model.generate({
        input_ids: tensor(BigInt),
        attention_mask: tensor(() => 1n),
        num_beams: 1,
        ...lengths,
      });
    await work();
    const started = performance.now();
    await work();
    rows.push({
      engine: `transformers.js, ${dtype}`,
      sentences,
      seconds: (performance.now() - started) / 1_000,
    });
  }
  return rows;
}

/** `model` is laid out as transformers.js wants it; `packages` is a node_modules with @huggingface/transformers. */
export async function* transformersJsRows(model, packages, batches) {
  const roots = new Map(Object.entries({ model, packages }));
  const server = createServer(({ url }, response) => {
    if (url === '/') return response.writeHead(200, { 'Content-Type': 'text/html' }).end();
    const [, root, ...rest] = new URL(url, 'http://localhost').pathname.split('/');
    const path = roots.has(root) && join(roots.get(root), ...rest);
    if (!path || !existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': TYPES[path.split('.').at(-1)] ?? 'application/octet-stream' });
    createReadStream(path).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}/`;
  const browser = await chromium.launch({
    executablePath: await findBrowser(),
    args: ['--disable-background-networking'],
  });
  try {
    const quantised = existsSync(join(model, 'onnx/encoder_model_quantized.onnx'));
    for (const dtype of quantised ? ['fp32', 'q8'] : ['fp32']) {
      const page = await browser.newPage();
      await page.route(
        (url) => !url.href.startsWith(origin),
        (route) => route.abort(),
      );
      await page.goto(origin);
      yield await page.evaluate(measure, { batches, dtype });
      await page.close();
    }
  } finally {
    await browser.close();
    server.close().closeAllConnections();
  }
}
