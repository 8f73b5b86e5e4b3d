// A workbook is a zip archive of XML parts, which find each other through relationships (ECMA-376, part 2).
/* oxlint-disable unicorn/prefer-add-event-listener -- the parser is no event target */
import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import sax from 'sax';
import { tooMuchInside, Unreadable } from './unreadable';

/** Some 50,000 rows of 25 columns. */
const unpackedBytes = 64_000_000;
const sliceBytes = 64_000;

/** Its name is without the namespace prefix, which each program chooses for itself. */
export interface XmlElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: XmlElement[];
  text: string;
}

export const childOf = (element: XmlElement, name: string) =>
  element.children.find((child) => child.name === name);

type Visitors = Partial<Record<string, (element: XmlElement) => unknown>>;

/** Holds only the element that is being visited: a whole sheet as a tree would take a gigabyte. */
function visitElements(xml: Uint8Array, visitors: Visitors) {
  const parser = sax.parser(true);
  const open: XmlElement[] = [];
  parser.onopentag = (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    if (open.length === 0 && !Object.hasOwn(visitors, name)) return;
    const element = { name, attributes: (tag as sax.Tag).attributes, children: [], text: '' };
    open.at(-1)?.children.push(element);
    open.push(element);
  };
  parser.onerror = (error) => {
    throw error;
  };
  parser.ontext = parser.oncdata = (text) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.onclosetag = () => {
    const element = open.pop();
    if (element && open.length === 0) visitors[element.name]?.(element);
  };

  const decoder = new TextDecoder();
  for (let at = 0; at < xml.length; at += sliceBytes)
    parser.write(decoder.decode(xml.subarray(at, at + sliceBytes), { stream: true }));
  parser.close();
}

export type Parts = ReturnType<typeof partsOf>;

/** Unpacks a part only when it is read, so pictures and charts cost nothing. */
export function partsOf(archive: Uint8Array) {
  let unpacked = 0;

  /** Calls the visitor of each element's name, in the part's order. */
  function read(path: string, visitors: Visitors) {
    const [xml] = Object.values(
      unzipSync(archive, {
        filter({ name, originalSize }) {
          if (name.toLowerCase() !== path.toLowerCase()) return false;
          unpacked += originalSize;
          if (unpacked > unpackedBytes) throw new Unreadable(tooMuchInside);
          return true;
        },
      }),
    );
    if (!xml?.length) throw new Error(`There is no part ${path}`);
    visitElements(xml, visitors);
  }

  /** The parts that one part leads to; without a path, those that the archive starts with. */
  function linkedFrom(path = '') {
    const { dir, base } = posix.parse(path);
    const links: { id: string; kind: string; path: string }[] = [];
    read(posix.join(dir, '_rels', `${base}.rels`), {
      // A type's address differs between the strict and the usual form of the standard, but not its last word.
      Relationship: ({ attributes: { Id = '', Type = '', Target = '' } }) =>
        links.push({ id: Id, kind: posix.basename(Type), path: posix.resolve('/', dir, Target).slice(1) }),
    });
    return links;
  }

  return { read, linkedFrom };
}
