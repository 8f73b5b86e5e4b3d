import type { ChatMessage } from './chat';
import type { OptionList, Resource } from './sync';

/** STOMP 1.2, below `basePath`. */
export const livePath = '/ws';

export const heartbeatMs = 4000;

/** The destinations a client may subscribe to, each with the JSON body of its messages. */
export interface LiveMessages {
  '/topic/dict': { dictCode: string; timestamp: number };
  /** Distinct users. Other servers of this API may wrap the number. */
  '/topic/online-count': number | { count: number };
  '/topic/changes': {
    resource: Resource | OptionList | 'sessions' | 'devices' | 'bin' | 'record-types' | 'api-keys' | 'brand';
  };
  /** A message was posted or removed. Anyone may subscribe, but only those who may join the room hear. */
  '/topic/chat': ChatMessage;
  /** The log has new entries. Anyone may subscribe, but only those who may read it hear. */
  '/topic/log': Record<string, never>;
  /** A notice has been published to this user, or they are reminded of it. */
  '/user/queue/message': {
    id: string;
    type: number;
    title: string;
    publishTime: string;
    /** It is of the high level, or requires acknowledgement. */
    isUrgent?: boolean;
    isReminder?: true | undefined;
  };
  '/user/queue/session': { type: 'rights' | 'ended' };
}

export type Destination = keyof LiveMessages;
