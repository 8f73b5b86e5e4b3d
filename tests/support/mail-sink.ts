import { once } from 'node:events';
import { SMTPServer } from 'smtp-server';

/** A mail server that takes anything, and keeps no process alive. */
export async function mailSink() {
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, _session, done) => stream.on('end', done).resume(),
  });
  await once(smtp.listen(0, '127.0.0.1').unref(), 'listening');
  return { OUTPOST_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}` };
}
