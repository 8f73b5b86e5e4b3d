import { onDemand } from '@/ui/on-demand';
import { awaitsAck } from './listing';
import { useReceivedNotices } from './queries';

const Banner = onDemand(async () => (await import('./banner')).Banner);

/** Stands above every page for as long as a notice waits for the user's acknowledgement. */
export function UrgentNotices() {
  const waiting = useReceivedNotices().filter(awaitsAck);
  return waiting.length > 0 && <Banner waiting={waiting} />;
}
