// Arguments go to Vite. The server takes its settings from OUTPOST_* variables.
import { ensureInstalled } from './dependencies.js';
import { runTool, stopWithNpm } from './run.js';

const watched = ['server', 'contract', 'modules'].map((folder) => `--include=${folder}`);

stopWithNpm();
await ensureInstalled();
await Promise.race([
  runTool('vite', ['--clearScreen=false', ...process.argv.slice(2)]),
  // The keyboard is left to Vite's shortcuts.
  runTool(
    'tsx',
    ['watch', '--clear-screen=false', ...watched, 'scripts/from-source.js', 'serve', '--log-level=error'],
    {
      stdio: ['ignore', 'inherit', 'inherit'],
    },
  ),
]);
// Exiting ends whichever of the two is still running.
process.exit();
