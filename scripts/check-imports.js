/** The rules on imports that ESLint cannot check, since it sees one file at a time. */
import { cruise } from 'dependency-cruiser';
import extractTsConfig from 'dependency-cruiser/config-utl/extract-ts-config';

async function check(paths, { withTypes }, rule) {
  const { output, exitCode } = await cruise(
    paths,
    {
      validate: true,
      ruleSet: { forbidden: [{ severity: 'error', ...rule }] },
      outputType: 'err-long',
      tsPreCompilationDeps: withTypes,
      doNotFollow: { path: 'node_modules' },
      exclude: { path: '^src/engine/wasm/(assembly|build)/' },
      preserveSymlinks: true,
      skipAnalysisNotInRules: true,
    },
    { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
    { tsConfig: extractTsConfig('tsconfig.json') },
  );
  process.stdout.write(output);
  if (exitCode !== 0) process.exitCode = 1;
}

await check(
  ['src', 'workers', 'testing', 'bench', 'models'],
  { withTypes: true },
  {
    name: 'no-circle',
    comment: 'No file may lead back to itself, even through types alone.',
    from: {},
    to: { circular: true },
  },
);

await check(
  ['src/ui/main.tsx'],
  { withTypes: false },
  {
    name: 'light-main-thread',
    comment: "Tensors and the database belong to the workers, so the page's own thread must not load them.",
    from: { path: '^src/ui/main\\.tsx$' },
    to: { path: '(^|node_modules/)(@tensorflow|dexie)', reachable: true },
  },
);
