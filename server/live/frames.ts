import { FrameImpl } from '@stomp/stompjs';

export type Headers = Record<string, string>;

/** A frame from a client. None that it may send has a body. */
export interface Frame {
  command: string;
  headers: ReadonlyMap<string, string>;
  hasBody: boolean;
  /** If it breaks the grammar. Its headers are then those that could be read. */
  isBroken: boolean;
}

/** A frame without a binary body is marshalled to text. */
export const encodeFrame = (command: string, headers: Headers, body = '') =>
  Buffer.from(FrameImpl.marshall({ command, headers, body, escapeHeaderValues: true }) as string);

const escapes: Record<string, string> = { '\\r': '\r', '\\n': '\n', '\\c': ':', '\\\\': '\\' };

export const isConnect = (command: string) => command === 'CONNECT' || command === 'STOMP';

/**
 * Reads what stands between a frame's first letter and its NUL. The parser of stompjs will not do for a server:
 * it trims values, misreads `\\n`, and lets undefined escapes pass, each against STOMP 1.2.
 */
export function decodeFrame(text: string): Frame {
  const blankLine = /\r?\n\r?\n/.exec(text);
  const [command = '', ...lines] = text.slice(0, blankLine?.index).split(/\r?\n/);
  const headers = new Map<string, string>();
  let isBroken = !blankLine;

  function unescaped(part: string) {
    if (isConnect(command)) return part;
    return part.replaceAll(/\\.?/gs, (sequence) => {
      isBroken ||= !(sequence in escapes);
      return escapes[sequence] ?? sequence;
    });
  }

  for (const line of lines) {
    const colon = line.indexOf(':');
    if (colon < 1) {
      isBroken = true;
      continue;
    }
    const [name, value] = [unescaped(line.slice(0, colon)), unescaped(line.slice(colon + 1))];
    // Of a repeated header, the first counts.
    if (!headers.has(name)) headers.set(name, value);
  }

  const hasBody = blankLine !== null && blankLine.index + blankLine[0].length < text.length;
  if (!hasBody && Number(headers.get('content-length') ?? 0) !== 0) isBroken = true;
  return { command, headers, hasBody, isBroken };
}
