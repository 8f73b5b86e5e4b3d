import { cpus } from 'node:os';

// Runs the parts named on the command line, or all of them. A part that misses its target sets the exit code.
const parts = {
  'cold-start': () => import('./cold-start'),
  start: () => import('./start'),
  use: () => import('./use'),
  'large-lists': () => import('./large-lists'),
  'large-records': () => import('./large-records'),
  shared: () => import('./shared'),
  trees: () => import('./trees'),
  recipients: () => import('./recipients'),
  queue: () => import('./queue'),
  photos: () => import('./photos'),
  server: () => import('./server'),
  records: () => import('./records'),
  writes: () => import('./writes'),
  monday: () => import('./monday'),
  flood: () => import('./flood'),
  broadcast: () => import('./broadcast'),
  requests: () => import('./requests'),
  import: () => import('./import'),
  export: () => import('./export'),
  limits: () => import('./limits'),
  cleanup: () => import('./cleanup'),
  notice: () => import('./notice'),
  stalls: () => import('./stalls'),
  room: () => import('./room'),
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(parts, name));
if (unknown) {
  console.error(`The benchmark has no part "${unknown}". Its parts are ${Object.keys(parts).join(', ')}.`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of named.length > 0 ? named : Object.keys(parts)) {
  console.log(`\n${name}`);
  await parts[name]();
}
