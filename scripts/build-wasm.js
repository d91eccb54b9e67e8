// Compiles the AssemblyScript kernels, once for each pairing of shared memory and relaxed SIMD.
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE = 'src/engine/wasm/assembly';
const BUILD = 'src/engine/wasm/build';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inputs = [import.meta.filename, ...readdirSync(SOURCE).map((name) => join(SOURCE, name))];
const newest = Math.max(...inputs.map(modified));

/** V8 does not inline calls, and one in a loop spills every vector register. */
class InlineHelpers {
  afterCompile() {
    this.binaryen.setAlwaysInlineMaxSize(120);
  }
}

mkdirSync(BUILD, { recursive: true });
for (const sharing of ['single', 'shared']) {
  for (const simd of ['strict', 'relaxed']) {
    const outFile = join(BUILD, `${sharing}-${simd}.wasm`);
    if (modified(outFile) > newest) continue;
    const { main } = await import('assemblyscript/asc');
    const features = ['simd', sharing === 'shared' && 'threads', simd === 'relaxed' && 'relaxed-simd'];
    const { error } = await main(
      [
        ...[join(SOURCE, 'index.ts'), '--outFile', outFile, '--optimizeLevel', '3', '--noAssert'],
        ...['--runtime', 'stub', '--use', 'abort=', '--enable', features.filter(Boolean).join(',')],
        ...['--importMemory', '--noExportMemory', '--initialMemory', '1', '--maximumMemory', '65535'],
        ...(sharing === 'shared' ? ['--sharedMemory'] : []),
        // This warns of vectors passed to JavaScript, which only the helpers' exports seem to do.
        ...['--disableWarning', '112'],
      ],
      { stdout: process.stdout, stderr: process.stderr, transforms: [InlineHelpers] },
    );
    if (error) throw error;
  }
}
