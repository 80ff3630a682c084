/*
 * The code never travels. Each side derives a key from it and from the certificate, the station from its own and the seat
 * from the one that it was shown, and proves to the other that it has that key. A machine in between has to show a
 * certificate of its own, so a proof that it passes on is wrong. To find the code from a proof it would have to try up to
 * 2^60 of them through scrypt, within the code's ten minutes.
 */
import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { newCode, plainCode, slowKey } from '../accounts/secrets.ts';

export const CODE_LENGTH = 12;

export const newPairingCode = (): string => newCode(CODE_LENGTH / 4, 4);

export const pairingKey = (code: string, fingerprint: string): Promise<Buffer> =>
  slowKey(plainCode(code), `Amide seat ${fingerprint}`);

/** `secret` is what the seat will show from now on. It is new each time, so no proof can be used twice. */
export function proofOf(side: 'seat' | 'station', key: Buffer, secret: string): string {
  return createHmac('sha256', key).update(`${side} ${secret}`).digest('base64url');
}

export const pairingRequestSchema = z.object({ secret: z.string().min(32), proof: z.string() });
export type PairingRequest = z.infer<typeof pairingRequestSchema>;

export const pairingAnswerSchema = z.object({ name: z.string(), proof: z.string() });
export type PairingAnswer = z.infer<typeof pairingAnswerSchema>;
