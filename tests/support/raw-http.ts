import { once } from 'node:events';
import { connect } from 'node:net';

/** A bare TCP connection to a server under test, which keeps what it hears. The caller ends it. */
export async function rawConnection(url: string) {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  const closed = new Promise((resolve) => socket.on('close', resolve));
  let heard = '';
  socket.on('data', (data) => (heard += data));
  await once(socket, 'connect');

  /** Resolves once the system has taken the bytes, with the error if it would not. */
  const write = (data) => new Promise((resolve) => socket.write(data, resolve));
  const begin = (method, path, headers = {}) => {
    const lines = Object.entries({ host: hostname, 'accept-language': 'en', ...headers });
    return write(
      `${method} /prod-api${path} HTTP/1.1\r\n${lines.map((line) => `${line.join(': ')}\r\n`).join('')}\r\n`,
    );
  };
  return { socket, closed, write, begin, heard: () => heard };
}
