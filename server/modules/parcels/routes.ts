import { limits } from '#contract/limits';
import { type Delivery, type Parcel, parcelApi } from '#contract/parcels';
import type { Storage } from '../../db/transaction';
import { writeQueue } from '../../db/write-queue';
import { type Turns, writeAlone } from '../../http/batch';
import { refusalFor } from '../../http/errors';
import { type ApiRequest, parseInput } from '../../http/input';
import type { Route } from '../../http/route';
import { carriedToken } from '../../identity/sessions';
import type { Signer } from '../../identity/tokens';
import { deliverChange } from './changes';
import { deliverPiece } from './pieces';
import { unseal } from './unseal';
import { tryAgain, unopened } from './verdicts';

export function parcelRoute(storage: Storage, signer: Signer, turns: Turns): Route {
  const { clock } = storage;
  // Between nodes, the key's position alone keeps two deliveries from both taking effect.
  const byKey = writeQueue({ slots: Infinity, slotsEach: 1, callers: Infinity });

  async function deliver(request: ApiRequest, parcel: Parcel): Promise<Delivery> {
    const opened = await unseal(storage, parcel);
    if (!opened) return unopened;
    const { author, contents } = opened;
    if (contents.kind === 'piece') return deliverPiece(storage, author, contents);
    return deliverChange(storage, author, contents, () => {
      const token = carriedToken(signer, author.sessionId, contents.number, clock.now());
      return writeAlone(request, contents.change, `Bearer ${token}`);
    });
  }

  return {
    kind: 'public',
    endpoint: parcelApi.deliver,
    room: { bodyBytes: limits.parcelBytes, bytesInTransit: limits.parcelBytesInTransit },
    senderOf: (raw) => parseInput(parcelApi.deliver, raw).body.parcels[0]?.keyId ?? '',
    async run(_call, request) {
      const deliveries: Delivery[] = [];
      let answerBytes = 0;
      for await (const parcel of turns(request, parseInput(parcelApi.deliver, request).body.parcels)) {
        const delivery = await byKey
          .run({ id: parcel.keyId }, () => deliver(request, parcel))
          .catch((error: Error) => tryAgain(refusalFor(error, request).details.retryAfterSeconds));
        deliveries.push(delivery);
        // A conflict's note can be as large as a record.
        answerBytes += delivery.note?.length ?? 0;
        if (delivery.verdict === 'later' || answerBytes > limits.parcelBytes) break;
      }
      return deliveries;
    },
  };
}
