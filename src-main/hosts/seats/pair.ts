import { z } from 'zod';
import { isRefusal, Refusal } from '../../../src-shared/refusal.ts';
import { isSecret, newSecret, plainCode } from '../../station/accounts/secrets.ts';
import { CODE_LENGTH, pairingAnswerSchema, pairingKey, proofOf } from '../../station/seats/pairing.ts';
import { fingerprintAt, PinnedLine, readShort } from './pinned-line.ts';

const ANSWER_MS = 10_000;

/** All that a seat keeps. */
export const pairingSchema = z.object({
  address: z.string(),
  /** SHA-256 of the station's certificate. */
  fingerprint: z.string(),
  secret: z.string(),
  name: z.string(),
});
export type Pairing = z.infer<typeof pairingSchema>;

function explain(error: unknown, address: string): never {
  if (isRefusal(error)) throw error;
  throw new Refusal(
    `No station answers at ${address}. Check the address, that Amide is running there with seats switched on, and that its firewall lets this PC in.`,
  );
}

export async function pairWith(address: string, code: string): Promise<Pairing> {
  if (plainCode(code).length !== CODE_LENGTH) throw new Refusal(`A code has ${CODE_LENGTH} letters and digits.`);
  const fingerprint = await fingerprintAt(address).catch((error) => explain(error, address));
  const [key, secret] = [await pairingKey(code, fingerprint), newSecret()];
  const line = new PinnedLine(address, fingerprint);
  const body = JSON.stringify({ secret, proof: proofOf('seat', key, secret) });
  const { name, proof } = await line
    .send('/pair', { body, signal: AbortSignal.timeout(ANSWER_MS) })
    .then(async (response) => pairingAnswerSchema.parse(JSON.parse(await readShort(response))))
    .catch((error) => explain(error, address))
    .finally(() => line.hangUp());
  if (!isSecret(proof, proofOf('station', key, secret))) {
    throw new Refusal(`The computer at ${address} does not know the code, so it is not the station that showed it.`);
  }
  return { address, fingerprint, secret, name };
}

/** The same pairing at another address, provided that the same station is there. */
export async function moveTo(address: string, pairing: Pairing): Promise<Pairing> {
  const fingerprint = await fingerprintAt(address).catch((error) => explain(error, address));
  if (fingerprint === pairing.fingerprint) return { ...pairing, address };
  throw new Refusal(`The computer at ${address} is not the station that this PC was paired with.`);
}
