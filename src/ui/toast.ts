import { create } from 'zustand';
import type { Address } from './address';

// Chakra's toaster would cost the sign-in page 13 kB of its 200.

export interface Note {
  /** A toast is the outcome of something the user has just done; a notification comes by itself. */
  channel: 'toast' | 'notification';
  type: 'success' | 'info' | 'warning' | 'error';
  text: string;
  /** Leads to what it tells of. */
  link?: { label: string; to: Address } | undefined;
}

export const durationsMs = { toast: 3000, notification: 4500 };

const mostAtOnce = 4;

export const useNotes = create<readonly Note[]>(() => []);

const change = (next: (notes: readonly Note[]) => readonly Note[]) => useNotes.setState(next, true);

export const dismiss = (note: Note) => change((notes) => notes.filter((other) => other !== note));

/** Takes back a message that is no longer true. */
export const retract = (text: string) => change((notes) => notes.filter((note) => note.text !== text));

// Five requests that fail alike make one message.
const show = (note: Note) =>
  change((notes) => [...notes.filter(({ text }) => text !== note.text), note].slice(-mostAtOnce));

export const toast = (type: Note['type'], text: string) => show({ channel: 'toast', type, text });
export const notify = (type: Note['type'], text: string, link?: Note['link']) =>
  show({ channel: 'notification', type, text, link });
