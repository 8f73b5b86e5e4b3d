import type { ChatMessage } from '#contract/chat';

export interface ChatTables {
  /** A removed message keeps its row, without the text, so that devices learn of the removal. */
  chatMessages: Omit<ChatMessage, 'sender' | 'createTime'> & {
    senderId: string;
    /** As it was at the time. It shows once the sender's account is gone. */
    senderName: string;
    createTime: number;
  };
  /** All that stays of a message past its retention, so that it cannot be sent again. */
  expiredMessages: { id: string };
}
