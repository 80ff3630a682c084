import { hash, X509Certificate } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { type Pairing, pairWith } from '../../src-main/hosts/seats/pair.ts';
import { StationLink } from '../../src-main/hosts/seats/station-link.ts';
import { newSecret } from '../../src-main/station/accounts/secrets.ts';
import { makeIdentity } from '../../src-main/station/seats/certificate.ts';
import { NO_SEATS, writeSeatFile } from '../../src-main/station/seats/seat-file.ts';
import { MANAGER } from './accounts.ts';
import { scratchFolder } from './scratch.ts';
import { LOOPBACK, switchSeatsOn } from './seats.ts';
import { openStation, until, unwrap } from './station.ts';

export const OFFICE = 'Office';

/** A seat's side of the link, as the desktop app runs it. */
export function sitAt(pairing: Pairing) {
  const link = new StationLink(pairing);
  onTestFinished(() => link.close());
  const events: string[] = [];
  link.on('event', ({ type }) => events.push(type));
  const call = async (name: string, input = {}) => unwrap(await link.answer(name, input));
  return {
    link,
    events,
    call,
    signIn: ({ username, password } = MANAGER) => call('session.signIn', { username, password }),
    becomes: (state: string) => until(() => link.link.state === state),
  };
}

/** A station that listens for seats on loopback. */
export async function openStationForSeats(options = {}) {
  const station = openStation(options);
  onTestFinished(station.close);
  const port = await switchSeatsOn(station.call);
  const address = `${LOOPBACK}:${port}`;
  const invite = (name = OFFICE): Promise<string> => station.call('seats.invite', { name });
  const pair = async (name = OFFICE): Promise<Pairing> => pairWith(address, await invite(name));
  return { ...station, port, address, invite, pair };
}

/** The same with the seat Office already paired, which saves the two slow hashes of a code. */
export async function openPairedStation() {
  const [data, identity, secret] = [scratchFolder(), await makeIdentity(), newSecret()];
  const seat = { name: OFFICE, secretHash: hash('sha256', secret), pairedAt: Date.now(), pairedBy: MANAGER.name };
  writeSeatFile(data, { ...NO_SEATS, identity, seats: [seat] });
  const station = await openStationForSeats({ data });
  const fingerprint = new X509Certificate(identity.cert).fingerprint256;
  return { ...station, pairing: { address: station.address, fingerprint, secret, name: OFFICE } };
}
