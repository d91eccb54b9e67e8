/**
 * npm runs this before it packs Segue, which it also does to install from a git URL, and after it installs a
 * checkout's own packages. Only packing needs a build.
 */
import { run } from './run.js';

const { npm_command: command, INIT_CWD: typedIn } = process.env;
const ownPackages = command === 'ci' || (command === 'install' && typedIn === process.cwd());
// To standard error, because scripts read the tarball's name from the standard output of `npm pack`.
if (!ownPackages) run('npm run build 1>&2');
