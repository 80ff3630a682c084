import { Refusal } from '../../../src-shared/refusal.ts';
import type { Handlers } from '../../station/calls/handler.ts';
import type { ListenForSeats } from '../../station/seats/seats.ts';

/** Loaded only by a station that has seats. */
export const listenForSeats: ListenForSeats = async (...given) => (await import('./server.ts')).serveSeats(...given);

function notASeat(): never {
  throw new Refusal('This PC is not a seat of another station.');
}

/** How a station answers the calls that are meant for a seat. */
export const NO_SEAT: Handlers<'link.get' | 'link.move' | 'link.forget'> = {
  'link.get': () => null,
  'link.move': notASeat,
  'link.forget': notASeat,
};
