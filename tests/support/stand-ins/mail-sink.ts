import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

let lastMail = '';

/** The code in the last mail that any sink took. */
export const lastMailedCode = () => /(\d{6}) is your code/.exec(lastMail)?.[1];

/** A mail server that takes anything, and keeps no process alive. */
export async function mailSink() {
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, _session, done) =>
      void text(stream).then((mail) => {
        lastMail = mail;
        return done();
      }),
  });
  await once(smtp.listen(0, '127.0.0.1').unref(), 'listening');
  return { OUTPOST_SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}` };
}
