import { serverHas } from '@/api/features';

const cleaningUp = { label: 'cleanUp', hint: 'cleanUpHint', done: 'cleanedUp' } as const;
const reloading = { label: 'refresh', hint: undefined, done: 'refreshed' } as const;

/** The messages for what `/config/refresh` does. Other servers reload their cached settings; ours has no cache, and cleans up. */
export const refreshWording = () => (serverHas('clean-up') ? cleaningUp : reloading);
