// The link to the database in a process of its own, so that a busy load does not lengthen it.
import { distantLink } from '../../support/stand-ins/distant-link';

const link = await distantLink(process.argv[2], Number(process.argv[3]));
process.on('message', () => process.send(link.roundTrips()));
process.on('disconnect', () => process.exit());
process.send(link.location);
