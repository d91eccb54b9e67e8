import type { Command } from 'commander';
import { integer } from '../options';

/** Fixed, because the browser keeps each port's stored work apart. */
const DEFAULT_PORT = 7348;

export function registerServe(program: Command): void {
  program
    .command('serve')
    .description('serve the app on localhost (the default command)')
    .option('--port <N>', 'the port; the browser stores work per port', integer(0, 65_535), DEFAULT_PORT)
    .action(async ({ port }: { port: number }) => {
      const { builtAppFolder, serveApp } = await import('../server');
      const server = await serveApp(builtAppFolder(), port);
      process.stdout.write(`Segue is at http://localhost:${server.port}/ (Ctrl+C stops it)\n`);
    });
}
